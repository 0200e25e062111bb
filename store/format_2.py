"""The migration of a graph from format 2. Nothing else reads that format.

The base, the overlay and the sources' features stay as they are. Each source gains the way back
from its ids or paths, each edit is pinned, and the edits that made up saved lists become lists.
"""

from collections.abc import Container
from dataclasses import replace
from typing import Any

from suchlike.core.errors import UnavailableError
from suchlike.core.names import name_key
from suchlike.cypher.gateway import Run
from suchlike.index.blocks import block_key
from suchlike.index.edits import StoredEdit
from suchlike.index.features import SourceFeatures
from suchlike.index.identifiers import IDENTIFIERS, identifying_detail, pack_identity
from suchlike.index.pins import Pin
from suchlike.index.rules import Rules
from suchlike.index.version import Pack, StoredSource
from suchlike.store.curation import Curation, StoredList, Verdict
from suchlike.store.next_version import Change
from suchlike.store.sweep import delete_blocks


def migrate(change: Change, old: dict[str, Any]) -> None:
    """`old` is the graph's row of the query `read/old_format`."""
    sources = [_with_identity(change, it) for it in change.index.with_rules(Rules()).sources]
    nodes = change.read("read/edits")[0]["edits"]
    kept = change.index.rules.own_names
    edits = [
        StoredEdit(node["id"], node["action"], _pins(node, kept), node["made"])
        for node in nodes
        if not node["typed"]
    ]
    verdicts = [node for node in nodes if node["typed"]]

    def delete_verdicts(run: Run) -> None:
        run("write/delete_edits", ids=[node["id"] for node in verdicts])

    change.switch(
        change.version.next(sources=sources),
        also=delete_verdicts,
        migrated=Curation(edits, _lists(verdicts)),
    )


def _with_identity(change: Change, source: SourceFeatures) -> StoredSource:
    """Add the identifiers to a source's own pack, where no reader looks before the switch."""
    stored, pack = source.stored, source.stored.pack
    delete_blocks(change.lease, block_key(pack.owner, IDENTIFIERS, ""))  # of a killed attempt
    packer = change.new_packer(pack.owner)
    try:
        name = identifying_detail(source.detail_names)
        details = {name: source.detail_table(name, change.work)} if name else {}
        totals = pack_identity(packer, change.ledgers.table("entities", [pack.owner]), details)
    except UnavailableError as error:
        if not error.details.get("missing_blocks"):
            raise
        return stored  # `db reindex` mends it, and needs the graph migrated first
    tables = pack.tables | packer.finish().tables
    return replace(stored, pack=Pack(pack.owner, tables, pack.totals | totals))


def _pins(node: dict[str, Any], kept: Container[int] = ()) -> tuple[Pin, ...]:
    """An entity that only the edits have `kept` in the graph stays there, by its name alone."""
    return tuple(
        Pin(entity, name, "" if entity in kept else url, first_newer=node["first_newer"])
        for entity, name, url in zip(node["entities"], node["names"], node["urls"], strict=True)
    )


def _lists(nodes: list[dict[str, Any]]) -> list[StoredList]:
    """A verdict was an edit between a name and the list, with both as `typed`."""
    by_key: dict[str, list[dict[str, Any]]] = {}
    for node in nodes:
        by_key.setdefault(name_key(node["typed"][1]), []).append(node)
    return [
        StoredList(
            own[0]["typed"][1],
            None,
            tuple(Verdict(it["action"] == "add", it["typed"][0], _pins(it)[0]) for it in own),
        )
        for own in by_key.values()
    ]
