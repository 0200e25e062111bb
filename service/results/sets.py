"""The answers to questions about a set."""

from dataclasses import dataclass

from suchlike.display import Record, cell
from suchlike.results.answer import Answer, Tables


@dataclass
class Share(Record):
    """A concept, and the part of a whole that it accounts for."""

    name: str
    share: float

    def __str__(self) -> str:
        return f"{self.name} {self.share:.0%}"


@dataclass
class Suggestion(Record):
    name: str
    score: float
    concepts: list[Share]  # those that earned most of the score
    rest: float  # the share of all its other concepts


@dataclass(repr=False)
class Suggestions(Answer[Suggestion]):
    results: list[Suggestion]
    model: str
    senses: list[Share]  # the ways to read the examples, when there are several

    def tables(self) -> Tables:
        return [[{"name": s.name, "score": s.score, "concepts": s.concepts[:3]} for s in self]]

    def remarks(self) -> list[str]:
        senses = f"The examples have several senses: {cell(self.senses)}. Give one as the concept."
        return super().remarks() + ([senses] if self.senses else [])


@dataclass(repr=False)
class Expansion(Suggestions):
    query: str

    def tables(self) -> Tables:
        return []

    def heading(self) -> str:
        return self.query


@dataclass
class Concept(Record):
    name: str
    score: float
    examples: list[str]  # those that are in it


@dataclass(repr=False)
class Concepts(Answer[Concept]):
    results: list[Concept]


@dataclass
class Oddity(Record):
    name: str
    score: float
    lacks: list[str]  # concepts of the others that it is not in


@dataclass(repr=False)
class Oddities(Answer[Oddity]):
    results: list[Oddity]

    def heading(self) -> str:
        first, second = self[:2]
        if first.score == second.score:
            return "No one example stands out."
        reason = f": unlike the others, it is not known as {cell(first.lacks[:3])}"
        return f"{first.name} does not belong{reason if first.lacks else ''}."
