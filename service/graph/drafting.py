"""Edits in the making, which become one version of the graph."""

from collections.abc import Sequence
from datetime import UTC, datetime

from suchlike.core import limits
from suchlike.core.errors import LimitError
from suchlike.core.names import name_key
from suchlike.graph.snapshot import Snapshot
from suchlike.index.edits import GONE, Action, Outcome, StoredEdit, read_outcome
from suchlike.store.editing import commit_edits


class Draft:
    def __init__(self, graph: Snapshot) -> None:
        self.graph = graph
        self.before = read_outcome(graph)
        self._made: list[StoredEdit] = []
        self._undone: set[int] = set()
        self._new_names: dict[int, str] = {}

    def new_entity(self, name: str) -> int:
        """The id for a name that the graph lacks. An `add` makes it an entity."""
        for entity, other in self._new_names.items():
            if name_key(other) == name_key(name):
                return entity
        entity = self.graph.live.next_entity + len(self._new_names)
        self._new_names[entity] = " ".join(name.split())
        return entity

    def make(self, action: Action, entities: list[int], typed: Sequence[str] = ()) -> StoredEdit:
        """`typed` are the names of a saved list's verdict, whose entities may be GONE."""
        live = self.graph.live
        about = self.graph.describe(it for it in entities if GONE < it < live.next_entity)
        names = [
            about[it].name if it in about else self._new_names.get(it) or typed[at]
            for at, it in enumerate(entities)
        ]
        edit = StoredEdit(
            id=live.next_edit + len(self._made),
            action=action,
            names=names,
            urls=[about[it].url or "" if it in about else "" for it in entities],
            entities=entities,
            first_newer=live.next_entity,
            made=datetime.now(UTC).isoformat(timespec="seconds"),
            typed=list(typed),
        )
        self._made.append(edit)
        return edit

    def undo(self, edit: StoredEdit) -> None:
        self._undone.add(edit.id)

    def commit(self) -> Outcome:
        if not (self._made or self._undone):
            return self.before
        if len(self.before.edits) + len(self._made) - len(self._undone) > limits.EDITS:
            raise LimitError(
                f"A graph may have {limits.EDITS:,} edits, with the names in its saved lists. "
                "Undo some, or put them in a file and load that."
            )
        return commit_edits(
            self.graph.name, self.graph, self.before.edits, self._made, self._undone
        )
