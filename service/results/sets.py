"""The answers to questions about a set."""

from dataclasses import dataclass, field

from suchlike.display import PlainData, cell
from suchlike.results.answer import Answer, Tables

# Under this confidence, the set has probably ended.
DOUBTFUL = 0.25
# `fill` writes no name under this confidence. It was chosen on the tuning half of the tight lists.
LIKELY = 0.55


@dataclass
class Share(PlainData):
    """A concept, and the part of a whole that it accounts for."""

    name: str
    share: float

    def __str__(self) -> str:
        return f"{self.name} {self.share:.0%}"


@dataclass
class Reason(PlainData):
    """A feature that a suggestion shares with the examples, and its part of the score."""

    kind: str  # such as concept, attribute or slot
    name: str  # "planet"
    share: float
    wording: str  # "is a planet"
    sentence: str | None = None  # one in which the source uses the suggestion
    subject: str | None = None  # the entity that the feature is or leads to, as an edit names it
    aspect: str | None = None
    subject_ref: str | None = None
    predicate: str | None = None  # what leads to the subject, as "director" does

    def __str__(self) -> str:
        return f"{self.wording} {self.share:.0%}"


@dataclass
class Suggestion(PlainData):
    name: str
    score: float
    concepts: list[Share]  # the concepts among its evidence
    rest: float  # the share of all that `evidence` does not list
    evidence: list[Reason] = field(default_factory=list)  # what earned most of the score
    confidence: float = 1.0  # from 0 to 1, that it belongs to the set
    id: str | None = None  # its key in the table or the graph that it was loaded from
    ref: str = ""  # this and the next two are as in `Identity`
    path: str | None = None
    hint: str | None = None
    cells: dict[str, list[str]] | None = None  # a row's values by column, if asked for


@dataclass(repr=False)
class Suggestions(Answer[Suggestion]):
    results: list[Suggestion]
    model: str
    senses: list[Share]  # the ways to read the examples, when there are several
    concept: str | None = field(default=None, kw_only=True)  # the sense that was asked for
    outside: list[str] = field(default_factory=list, kw_only=True)  # examples not of that sense
    aspects: list[str] = field(default_factory=list, kw_only=True)  # that `by` can name for these

    def tables(self) -> Tables:
        if all(len(it.concepts) == len(it.evidence) for it in self):
            return [[_row(it) | {"concepts": it.concepts[:3]} for it in self]]
        return [[_row(it) | {"evidence": it.evidence[:3]} for it in self]]

    def remarks(self) -> list[str]:
        remarks = super().remarks()
        if self.outside:
            remarks.append(
                f'Only "{self.concept}" was asked for, which does not fit {cell(self.outside)}.'
            )
        if self.senses and self.concept is None:
            remarks.append(
                f"The examples have several senses: {cell(self.senses)}. Give one as the concept."
            )
        return remarks


def _row(suggestion: Suggestion) -> dict[str, object]:
    confidence = f"{suggestion.confidence:.0%}"
    return {
        "name": suggestion.name,
        "id": suggestion.id,
        "path": suggestion.path,
        "hint": suggestion.hint,
        "score": suggestion.score,
        "confidence": confidence,
        "cells": cells_in_a_line(suggestion.cells),
    }


def cells_in_a_line(cells: dict[str, list[str]] | None) -> str:
    """
    >>> cells_in_a_line({"year": ["1975"], "cast": ["Scheider", "Shaw"]})
    'year: 1975; cast: Scheider, Shaw'
    """
    return "; ".join(f"{title}: {', '.join(values)}" for title, values in (cells or {}).items())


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
class Concept(PlainData):
    """A concept or another feature, as a name for a set."""

    name: str
    score: float
    examples: list[str]  # those that have it
    kind: str = "concept"
    wording: str = ""


@dataclass(repr=False)
class Concepts(Answer[Concept]):
    results: list[Concept]

    def tables(self) -> Tables:
        names = [it.name if it.kind == "concept" else it.wording for it in self]
        rows = zip(names, self, strict=True)
        return [[{"name": name, "score": it.score, "examples": it.examples} for name, it in rows]]


@dataclass
class Lack(PlainData):
    """A feature that most of the other examples have."""

    kind: str
    name: str
    wording: str

    def __str__(self) -> str:
        return self.name if self.kind == "concept" else self.wording


@dataclass
class Oddity(PlainData):
    name: str
    score: float
    lacks: list[str]  # the names of its evidence
    evidence: list[Lack] = field(default_factory=list)
    ref: str = ""  # this and the rest are as in `Identity`
    id: str | None = None
    path: str | None = None
    hint: str | None = None


@dataclass(repr=False)
class Oddities(Answer[Oddity]):
    results: list[Oddity]
    outliers: list[str]  # the examples that stand out, which come first

    def tables(self) -> Tables:
        rows = ({"name": it.name, "id": it.id, "path": it.path} for it in self)
        return [
            [
                row | {"score": it.score, "lacks": it.evidence}
                for row, it in zip(rows, self, strict=True)
            ]
        ]

    def heading(self) -> str:
        first, second = self[:2]
        if not self.outliers:
            least = f" {first.name} fits least." if first.score - second.score > 1e-9 else ""
            return f"No one example stands out.{least}"
        *others, last = self.outliers
        verdict = f"{', '.join(others)} and {last} do" if others else f"{last} does"
        return f"{verdict} not belong{_because(self[: len(self.outliers)])}."


def _because(outliers: list[Oddity]) -> str:
    lacks = [it for it in outliers[0].evidence if all(it in other.evidence for other in outliers)]
    subject = "it is" if len(outliers) == 1 else "they are"
    if not lacks:
        return ""
    if lacks[0].kind == "concept":
        concepts = [it for it in lacks if it.kind == "concept"]
        return f": unlike the others, {subject} not known as {cell(concepts[:3])}"
    return f". Only the others share this: {'; '.join(it.wording for it in lacks[:3])}"
