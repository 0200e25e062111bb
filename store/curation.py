"""What people have added to a graph, its edits and its saved lists, as nodes in Neo4j."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Self

from suchlike.core.names import name_key
from suchlike.cypher.gateway import Rows, Run
from suchlike.index.edits import StoredEdit
from suchlike.index.pins import Pin, repinned
from suchlike.index.reading import Index


class Verdict(NamedTuple):
    accepted: bool
    typed: str  # the name, id or ref as it was given
    pin: Pin


class StoredList(NamedTuple):
    name: str
    concept: str | None  # the sense in which its names are meant
    verdicts: tuple[Verdict, ...]  # the oldest first

    @property
    def key(self) -> str:
        return name_key(self.name)


class Curation(NamedTuple):
    edits: list[StoredEdit]  # the oldest first
    lists: list[StoredList]

    @classmethod
    def read(cls, run: Run) -> Self:
        return cls(edits_in(run("read/edits")), lists_in(run("read/lists", key=None)))

    @property
    def verdict_count(self) -> int:
        return sum(len(saved.verdicts) for saved in self.lists)

    def repinned(self, index: Index) -> "Curation":
        """Return the same edits and lists, with their entities as an unedited index has them."""
        pins = repinned(index, self._pins())
        edits = [it._replace(pins=tuple(pins[pin] for pin in it.pins)) for it in self.edits]
        lists = [
            saved._replace(verdicts=tuple(it._replace(pin=pins[it.pin]) for it in saved.verdicts))
            for saved in self.lists
        ]
        return Curation(edits, lists)

    def write_changes(self, run: Run, stored: "Curation") -> None:
        """Update the nodes that differ from those `stored`."""
        if edits := set(self.edits) - set(stored.edits):
            run("write/update_edits", edits={str(it.id): edit_node(it) for it in edits})
        write_lists(run, set(self.lists) - set(stored.lists))

    def _pins(self) -> Iterator[Pin]:
        yield from (pin for edit in self.edits for pin in edit.pins)
        yield from (verdict.pin for saved in self.lists for verdict in saved.verdicts)


def edit_node(edit: StoredEdit) -> dict[str, Any]:
    """Return the properties of an edit's node. Its `names` are for people who read it in Cypher."""
    names = [pin.name for pin in edit.pins]
    return edit._asdict() | {"pins": json.dumps(edit.pins), "names": names}


def edits_in(rows: Rows) -> list[StoredEdit]:
    """Decode the result of the query `read/edits`."""
    return [
        StoredEdit(
            node["id"],
            node["action"],
            tuple(map(Pin.of, json.loads(node["pins"]))),
            node["made"],
            tuple(node["predicates"]),
            node.get("saved_list"),
        )
        for node in rows[0]["edits"]
    ]


def write_lists(run: Run, lists: Iterable[StoredList]) -> None:
    nodes = [
        {
            "key": saved.key,
            "name": saved.name,
            "concept": saved.concept,
            "verdicts": json.dumps(saved.verdicts),
            # For people who read it in Cypher.
            "accepted": [it.pin.name for it in saved.verdicts if it.accepted],
            "rejected": [it.pin.name for it in saved.verdicts if not it.accepted],
        }
        for saved in lists
    ]
    if nodes:
        run("write/lists", lists=nodes)


def lists_in(rows: Rows) -> list[StoredList]:
    """Decode the result of the query `read/lists`."""
    return [
        StoredList(
            row["name"],
            row["concept"],
            tuple(
                Verdict(accepted, typed, Pin.of(pin))
                for accepted, typed, pin in json.loads(row["verdicts"])
            ),
        )
        for row in rows
    ]
