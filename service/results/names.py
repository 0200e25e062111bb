"""The answers of `search` and `entity`."""

from dataclasses import dataclass
from typing import Literal

from suchlike.display import PlainData, Results, Shown
from suchlike.results.answer import Tables
from suchlike.results.related import Fact


@dataclass
class Match(PlainData):
    name: str
    score: float
    match: Literal["exact", "prefix", "near"]
    alias: str | None  # the spelling that matched, when it is not the name


@dataclass(repr=False)
class Matches(Results[Match]):
    results: list[Match]

    def remarks(self) -> list[str]:
        return [] if self.results else ["No name is like that."]


@dataclass
class Count(PlainData):
    name: str
    count: float

    def __str__(self) -> str:
        return self.name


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

    def heading(self) -> str:
        return f"{self.name} <{self.url}>" if self.url else self.name

    def tables(self) -> Tables:
        lists = {"types": self.types, "concepts": self.concepts, "members": self.members}
        return [
            [{"has": name, "names": items} for name, items in lists.items() if items],
            [{"facts": fact} for fact in self.facts],
        ]
