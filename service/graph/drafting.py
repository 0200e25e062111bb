"""Edits in the making, which become one version of the graph."""

from collections.abc import Sequence
from datetime import UTC, datetime

from suchlike.core import limits
from suchlike.core.errors import LimitError
from suchlike.core.names import name_key
from suchlike.graph.snapshot import Snapshot
from suchlike.index.edits import Action, StoredEdit, apply_edits, replay_around
from suchlike.index.pins import Pin, pins_of
from suchlike.store.curation import StoredList, edits_in
from suchlike.store.editing import commit_edits, commit_lists

EDITS = "edits"  # the name under which the cache keeps them


def stored_edits(graph: Snapshot) -> list[StoredEdit]:
    """Return the graph's edits, the oldest first."""
    if not (pack := graph.live.edits):
        return []
    return graph.cache.made(pack, EDITS, lambda: edits_in(graph.traverse("read/edits")))


def replace_lists(
    graph: Snapshot, before: Sequence[StoredList], after: Sequence[StoredList]
) -> None:
    commit_lists(graph.name, graph, before, after)
    _vouch_for_reads(graph)


def _vouch_for_reads(graph: Snapshot) -> None:
    """A commit proves that the version had not moved, so the request must not start again."""
    graph.take_traversed()


class Draft:
    """With `dry_run`, everything is checked and nothing is written."""

    def __init__(self, graph: Snapshot, *, dry_run: bool = False) -> None:
        self.graph, self._dry_run = graph, dry_run
        self._made: list[StoredEdit] = []
        self._undone: dict[int, StoredEdit] = {}
        self._new: dict[str, Pin] = {}

    def new_entity(self, name: str) -> Pin:
        """Pin a name that the graph lacks. An `add` makes it an entity."""
        first_newer = self.graph.live.next_entity
        pin = Pin(first_newer + len(self._new), " ".join(name.split()), first_newer=first_newer)
        return self._new.setdefault(name_key(name), pin)

    def pins(self, entities: list[int]) -> list[Pin]:
        return pins_of(self.graph, entities)

    def make(
        self,
        action: Action,
        pins: Sequence[Pin],
        predicates: Sequence[str] = (),
        saved_list: str | None = None,
    ) -> StoredEdit:
        number = self.graph.live.next_edit + len(self._made)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        edit = StoredEdit(number, action, tuple(pins), now, tuple(predicates), saved_list)
        self._made.append(edit)
        return edit

    def undo(self, edit: StoredEdit) -> None:
        self._undone[edit.id] = edit

    def commit(self) -> None:
        graph, made, undone = self.graph, self._made, self._undone
        if graph.live.edit_count + len(made) - len(undone) > limits.EDITS:
            raise LimitError(
                f"A graph may have {limits.EDITS:,} edits. "
                "Undo some, or put them in a file and load that."
            )
        if self._dry_run or not (made or undone):
            return
        # New edits only add to the rules. An undo can change what later edits do.
        if undone:
            edits = [edit for edit in stored_edits(graph) if edit.id not in undone] + made
            changed = {entity for edit in [*undone.values(), *made] for entity in edit.entities}
            rules, _ = replay_around(graph, edits, changed)
        else:
            earlier = graph.cache.already_made(graph.live.edits, EDITS)
            edits = earlier and earlier + made
            rules, _ = apply_edits(graph, graph.rules, made)
        version = commit_edits(graph.name, graph, rules, made, undone)
        _vouch_for_reads(graph)
        if edits:
            graph.cache.made(version.edits, EDITS, lambda: edits)
