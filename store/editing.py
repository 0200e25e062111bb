"""Changing a graph's edits or lists: one small transaction, with no lease and no workspace."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from suchlike.cypher.gateway import Run
from suchlike.index.blocks import block_key
from suchlike.index.edit_packs import pack_edits
from suchlike.index.edits import StoredEdit
from suchlike.index.reading import RULES, Index
from suchlike.index.rules import Rules
from suchlike.index.version import Pack, Version, new_stamp
from suchlike.store.curation import StoredList, edit_node, write_lists
from suchlike.store.marks import Marking, source_nodes


class GraphMovedError(Exception):
    """Nothing was written: the graph has a newer version, or a load is not done with it."""

    def __init__(self, version: Version) -> None:
        self.version = version  # the one that the edit was made of


def commit_edits(
    graph: str, index: Index, rules: Rules, made: Sequence[StoredEdit], undone: Collection[int]
) -> Version:
    """Make live the version that follows that of `index`, in which the edits come to `rules`."""
    old, cache = index.live, index.cache
    count = old.edit_count + len(made) - len(undone)
    pack, tables = pack_edits(index, rules, new_stamp()) if count else (Pack(), {})
    new = old.next(
        edits=pack,
        edit_count=count,
        next_entity=max(old.next_entity, max(rules.own_names, default=-1) + 1),
        next_edit=max([old.next_edit, *(edit.id + 1 for edit in made)]),
    )
    marking = Marking(index, Index(cache, new, rules))

    def write(run: Run) -> None:
        run(
            "write/edits",
            made=list(map(edit_node, made)),
            entities=marking.new_entities(),
            blocks=[
                [block_key(pack.owner, table, number), data]
                for table, blocks in tables.items()
                for number, data in enumerate(blocks)
            ],
            old_blocks=[
                block_key(old.edits.owner, table, number)
                for table, shape in old.edits.tables.items()
                for number in range(shape.blocks)
            ],
        )
        if undone:
            run("write/delete_edits", ids=list(undone))
        marking.apply(run)

    _commit(graph, index, new, write)
    if pack:  # the next answer need not fetch and decode what was just written
        cache.made(pack, RULES, lambda: rules)
        for table, blocks in tables.items():
            cache.keep(pack.owner, table, dict(enumerate(blocks)))
    return new


def commit_lists(
    graph: str, index: Index, before: Sequence[StoredList], after: Sequence[StoredList]
) -> None:
    """Replace the saved lists `before` by those `after`. One without verdicts is deleted."""
    kept = [saved for saved in after if saved.verdicts]
    gained = sum(len(it.verdicts) for it in kept) - sum(len(it.verdicts) for it in before)

    def write(run: Run) -> None:
        if gone := {saved.key for saved in before} - {saved.key for saved in kept}:
            run("write/delete_lists", keys=list(gone))
        write_lists(run, kept)

    _commit(graph, index, index.live.next(verdict_count=index.live.verdict_count + gained), write)


def _commit(graph: str, index: Index, new: Version, write: Callable[[Run], None]) -> None:
    old = index.live

    def transaction(unscoped: Run) -> None:
        run = partial(unscoped, graph=graph)
        if not run("write/advance", follows=old.stamp, properties=new.properties()):
            raise GraphMovedError(old)
        if old.is_curated != new.is_curated:
            run("write/sources", sources=source_nodes(new))
        write(run)
        if new.is_empty:
            run("write/forget_graph")

    index.cache.gateway.transaction(transaction)
