"""`load neo4j`."""

from collections.abc import Sequence

from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace
from suchlike.cypher.gateway import Gateway
from suchlike.loaders.features.meaning.options import NO_MEANING, MeaningOptions
from suchlike.loaders.features.records import with_features
from suchlike.loaders.readers.property_graph import THIS_DATABASE, Selection, read_neo4j
from suchlike.store.staged import StagedSource


def stage_neo4j(
    gateway: Gateway,
    selection: Selection,
    work: Workspace,
    progress: Progress,
    id_properties: Sequence[str] = (),
    address: str = THIS_DATABASE,
    vector_property: str | None = None,
    meaning: MeaningOptions = NO_MEANING,
) -> StagedSource:
    """`address` is stored, so that lists can be written back to the same database."""
    records = read_neo4j(gateway, selection, id_properties, work, progress, vector_property)
    source = with_features(records, progress, meaning)
    source.settings["address"] = address
    if source.features:
        # Beside attributes, a label that every node has would only blur the answers.
        nodes = source.settings["nodes"]
        source.isa = work.table(
            f"FROM {source.isa} QUALIFY count(*) OVER (PARTITION BY concept) < {nodes}"
        )
    return source
