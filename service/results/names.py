"""The answers of `search` and `entity`."""

from dataclasses import dataclass, field
from typing import Literal

from suchlike.display import PlainData, Results, Shown
from suchlike.results.answer import Identity, Tables, namesake_remarks
from suchlike.results.related import Fact


@dataclass
class Match(PlainData):
    name: str
    score: float
    match: Literal["exact", "prefix", "near"]
    alias: str | None  # the spelling that matched, when it is not the name
    ref: str = ""  # these four are those of its `Identity`
    id: str | None = None
    path: str | None = None
    hint: str | None = None


@dataclass(repr=False)
class Matches(Results[Match]):
    results: list[Match]

    def tables(self) -> Tables:
        return [
            [
                {"name": it.name, "score": it.score, "match": it.match, "alias": it.alias}
                | {"id": it.id, "path": it.path, "ref": it.hint and it.ref, "hint": it.hint}
                for it in self
            ]
        ]

    def remarks(self) -> list[str]:
        return [] if self.results else ["No name is like that."]


@dataclass
class Count(PlainData):
    name: str
    count: float
    ref: str = field(default="", compare=False)

    def __str__(self) -> str:
        return self.name


@dataclass
class Cell(PlainData):
    """One column of a row, or one property of a node."""

    aspect: str
    values: list[str]


@dataclass(repr=False)
class Entity(Shown):
    """What the graph holds about one name."""

    name: str
    url: str | None
    types: list[str]
    concepts: list[Count]
    members: list[Count]
    facts: list[Fact]
    relatable: bool  # whether `related` can answer for it
    cells: list[Cell]
    ref: str  # these four are those of its `Identity`
    id: str | None
    path: str | None
    hint: str | None
    understood: dict[str, Identity]  # these two are as in an `Answer`
    namesakes: dict[str, list[Identity]]

    def heading(self) -> str:
        named = f"{self.name} ({self.id or self.path})" if self.id or self.path else self.name
        return f"{named} <{self.url}>" if self.url else named

    def remarks(self) -> list[str]:
        return namesake_remarks(self.namesakes)

    def tables(self) -> Tables:
        lists = {"types": self.types, "concepts": self.concepts, "members": self.members}
        return [
            [{"has": name, "names": items} for name, items in lists.items() if items],
            [{"column": it.aspect, "values": it.values} for it in self.cells],
            [{"facts": fact} for fact in self.facts],
        ]
