"""The answers to questions about a set."""

from dataclasses import dataclass, field

from suchlike.display import Record, cell
from suchlike.results.answer import Answer, Tables

# Under this confidence, the set has probably ended.
DOUBTFUL = 0.25


@dataclass
class Share(Record):
    """A concept, and the part of a whole that it accounts for."""

    name: str
    share: float

    def __str__(self) -> str:
        return f"{self.name} {self.share:.0%}"


@dataclass
class Reason(Record):
    """A feature that a suggestion shares with the examples, and its part of the score."""

    kind: str  # such as concept, attribute or slot
    name: str  # "planet"
    share: float
    wording: str  # "is a planet"
    sentence: str | None = None  # where a text says so

    def __str__(self) -> str:
        return f"{self.wording} {self.share:.0%}"


@dataclass
class Suggestion(Record):
    name: str
    score: float
    concepts: list[Share]  # the concepts among its evidence
    rest: float  # the share of all that `evidence` does not list
    evidence: list[Reason] = field(default_factory=list)  # what earned most of the score
    confidence: float = 1.0  # the chance that it belongs to the set
    id: str | None = None  # its key in the table or the graph that it was loaded from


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
    left_out: int = 0  # suggestions for which a Lucene query has no room

    def remarks(self) -> list[str]:
        full = f"Lucene takes no longer query, so {self.left_out:,} suggestions were left out."
        return super().remarks() + ([full] if self.left_out else [])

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
