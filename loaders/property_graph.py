"""`load neo4j`."""

from collections.abc import Sequence

from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace
from suchlike.cypher.gateway import Gateway
from suchlike.loaders.features.records import with_features
from suchlike.loaders.readers.property_graph import Selection, read_neo4j
from suchlike.store.staged import StagedSource


def stage_neo4j(
    gateway: Gateway,
    selection: Selection,
    work: Workspace,
    progress: Progress,
    id_properties: Sequence[str] = (),
) -> StagedSource:
    source = with_features(read_neo4j(gateway, selection, id_properties, work, progress), progress)
    if source.features:
        # Beside attributes, a label that every node has would only blur the answers.
        nodes = len(source.details["id"])
        source.isa = work.table(
            f"FROM {source.isa} QUALIFY count(*) OVER (PARTITION BY concept) < {nodes}"
        )
    return source
