"""Making and undoing edits. One small transaction does it, with no lease and no workspace."""

from collections.abc import Collection, Sequence
from functools import partial

from suchlike.core.names import name_key
from suchlike.cypher.gateway import Run
from suchlike.index.blocks import block_key
from suchlike.index.edits import Outcome, StoredEdit, pack_edits, work_out
from suchlike.index.reading import Index
from suchlike.index.version import Version, new_stamp
from suchlike.store.marks import Marking, source_nodes


class GraphMovedError(Exception):
    """Nothing was written: the graph has a newer version, or a load is not done with it."""

    def __init__(self, version: Version) -> None:
        self.version = version  # the one that the edit was made of


def commit_edits(
    graph: str,
    index: Index,
    earlier: Sequence[StoredEdit],
    made: Sequence[StoredEdit] = (),
    undone: Collection[int] = (),
) -> Outcome:
    """Make live the version that follows an index's, with some edits more or fewer."""
    old, cache = index.live, index.cache
    outcome = work_out(index, [it for it in earlier if it.id not in undone] + list(made))
    pack, tables = pack_edits(index, outcome, new_stamp())
    own_before, own_after = index.rules.own_names, outcome.rules.own_names
    created = [it for it in own_after if it >= old.next_entity]
    new = old.next(
        edits=pack,
        next_entity=max([old.next_entity, *(it + 1 for it in created)]),
        next_edit=max([old.next_edit, *(it.id + 1 for it in made)]),
    )
    marking = Marking(index, Index(cache, new, outcome.rules))
    unneeded = {it: name_key(name) for it, name in own_before.items() if it not in own_after}

    def write(unscoped: Run) -> None:
        run = partial(unscoped, graph=graph)
        if not run(
            "write/edit",
            follows=old.stamp,
            properties=new.properties(),
            made=[edit._asdict() for edit in made],
            entities=[[it, name_key(own_after[it]), own_after[it]] for it in created],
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
        ):
            raise GraphMovedError(old)
        if undone:
            run("write/delete_edits", ids=list(undone))
        if bool(old.edits) != bool(new.edits):
            run("write/sources", sources=source_nodes(new))
        marking.apply(run)
        if unneeded:
            run("write/delete_entities", ids=list(unneeded), keys=list(unneeded.values()))
        if not new.packs:
            run("write/forget_graph")

    cache.gateway.transaction(write)
    for table, blocks in tables.items():  # the next answer need not fetch them back
        cache.keep(pack.owner, table, dict(enumerate(blocks)))
    return outcome
