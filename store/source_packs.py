"""What is packed once for a source, and never again: its ledger, features and details."""

from suchlike.core.workspace import Table
from suchlike.index.features import Features, pack_details, pack_features
from suchlike.index.kinds import NEIGHBOUR
from suchlike.index.ledger import Ledgers
from suchlike.index.packing import Packer
from suchlike.index.version import Pack
from suchlike.store.staged import StagedSource

LOADED_PAIRS = "related"  # the kind of source whose related pairs hold both ways


def write_ledger(
    packer: Packer, ledgers: Ledgers, source: StagedSource, described: Table, load: int, number: int
) -> None:
    """`source` has the graph's ids. `described` is of `describe_entities`, with `shared` too."""
    columns = {
        "aliases": f"entity AS id, key, name, {number} AS source",
        "isa": "entity AS id, concept, count::DOUBLE AS count",
        "types": "entity AS id, type",
        "subtypes": "type AS id, parent",
    }
    queries = {
        name: f"SELECT {selected} FROM {table}"
        for name, selected in columns.items()
        if (table := getattr(source, name)) is not None
    }
    queries["entities"] = f"""
        SELECT entity AS id, key, name, url::VARCHAR AS url, {number} AS source,
               degree, flags, shared
        FROM {described}
    """
    ledgers.write(packer, load, queries)


def finish_pack(packer: Packer, source: StagedSource, kind: str) -> Pack:
    """Pack the features and details of a source that has the graph's ids."""
    features = list(source.features)
    if source.related is not None:
        features.append(_neighbours(source.related, both_ways=kind == LOADED_PAIRS))
    totals: dict[str, float] = {}
    for own in features:
        totals |= pack_features(packer, own)
    for name, details in source.details.items():
        pack_details(packer, name, details)
    return packer.finish(totals)


def _neighbours(related: Table, *, both_ways: bool) -> Features:
    pairs = f"SELECT entity, other AS feature, weight FROM {related}"
    if both_ways:
        pairs += f" UNION ALL SELECT other, entity, weight FROM {related}"
    rows = related.work.view(f"FROM ({pairs}) WHERE entity != feature")
    return Features(NEIGHBOUR, rows, holders=related.work.view(f"FROM {rows} LIMIT 0"))
