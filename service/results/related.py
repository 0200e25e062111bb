"""The answers of `related` and `why`."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal

from suchlike.display import PlainData, Shown, cell
from suchlike.results.answer import Answer, Identity, Tables, namesake_remarks
from suchlike.results.sets import Reason, cells_in_a_line
from suchlike.results.stale import MayBeStale, stale_remarks


@dataclass
class Fact(PlainData):
    subject: str
    predicate: str
    object: str
    subject_ref: str = field(default="", compare=False)
    object_ref: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.subject} –{self.predicate}→ {self.object}"


@dataclass
class RelatedEntity(PlainData):
    name: str
    score: float
    types: list[str]  # most specific first
    group: str | None  # the one type under which to list it
    facts: list[Fact]  # its direct relations to the entities asked about
    source: str
    url: str | None
    id: str | None = None  # its key in the table or graph that it came from
    path: str | None = None  # its file, within the folder that was loaded
    ref: str = ""  # this and `hint` are as in `Identity`
    hint: str | None = None
    cells: dict[str, list[str]] | None = None  # a row's values by column, if asked for
    evidence: list[Reason] = field(default_factory=list)  # only where a text was given


@dataclass(repr=False)
class Related(Answer[RelatedEntity]):
    results: list[RelatedEntity]
    measure: str
    aspects: list[str] = field(default_factory=list, kw_only=True)  # that `by` can name for these

    def by_type(self) -> dict[str | None, list[RelatedEntity]]:
        """The results in groups, each in rank order, the group of the best first."""
        groups: dict[str | None, list[RelatedEntity]] = {}
        for entity in self:
            groups.setdefault(entity.group, []).append(entity)
        return groups

    def tables(self) -> Tables:
        groups = self.by_type()
        untyped = "(other)" if len(groups) > 1 else None
        return [
            [
                {
                    "type": None if place else group or untyped,
                    "name": entity.name,
                    "id": entity.id,
                    "path": entity.path,
                    "hint": entity.hint,
                    "score": entity.score or None,  # what an entity leads to is not scored
                    "facts": entity.facts,
                    "cells": cells_in_a_line(entity.cells),
                    "evidence": entity.evidence,
                }
                for group, entities in groups.items()
                for place, entity in enumerate(entities)
            ]
        ]


@dataclass
class Sentence(PlainData):
    """Where a page mentions an entity."""

    page: str
    mentions: str
    text: str


@dataclass
class Evidence(PlainData):
    """One part of a relatedness score."""

    name: str
    score: float
    kind: str  # a kind of feature; "edge" for a weight that was loaded; "rest" for all the others
    url: str | None
    sentences: list[Sentence]
    summary: str  # the part in plain words
    no_sentence: str | None = None  # why a mention is not quoted
    aspect: str | None = None
    ref: str | None = None  # of the entity that it names


@dataclass
class Step(PlainData):
    """One relationship of a path. `forward` is whether it points along the path."""

    kind: Literal["MENTIONS", "FACT", "IS_A", "RELATED"]
    label: str
    forward: bool
    sentence: str | None


@dataclass
class Path(PlainData):
    names: list[str]
    steps: list[Step]
    score: float
    refs: list[str] = field(default_factory=list)  # one for each name

    def __str__(self) -> str:
        return self.names[0] + "".join(
            f" –{step.label}→ {name}" if step.forward else f" ←{step.label}– {name}"
            for step, (_, name) in zip(self.steps, pairwise(self.names), strict=True)
        )


@dataclass
class CellPair(PlainData):
    """One column of two rows, side by side."""

    column: str
    a: list[str]
    b: list[str]


@dataclass(repr=False)
class Why(MayBeStale, Shown):
    """How two known entities are related."""

    a: str
    b: str
    score: float
    scored: bool  # whether any source can score both
    measure: str
    source: str | None  # the source in which they are most related
    evidence: list[Evidence]  # its scores add up to `score`
    paths: list[Path]
    cut_short: bool  # the search for paths ran out of time
    partial: bool  # no path is listed, though there may be one
    verdict: str  # what they are to each other, such as "related" or "unrelated"
    aspects: list[str] = field(default_factory=list, kw_only=True)  # that `by` can name for these
    cells: list[CellPair] = field(default_factory=list, kw_only=True)  # if both are rows
    # These two are as in `Answer`.
    understood: dict[str, Identity] = field(default_factory=dict, kw_only=True)
    namesakes: dict[str, list[Identity]] = field(default_factory=dict, kw_only=True)

    def heading(self) -> str:
        if self.score:
            return f"{self.a} and {self.b}: {cell(self.score)} ({self.measure}, in {self.source})"
        return f"{self.a} and {self.b} are both known, and {self.verdict}."

    def tables(self) -> Tables:
        evidence: list[dict[str, Any]] = []
        for piece in self.evidence:
            summary = f"{piece.summary} <{piece.url}>" if piece.url else piece.summary
            quotes = dict.fromkeys(
                f'"{it.text}"' if it.page == piece.name else f'{it.page}: "{it.text}"'
                for it in piece.sentences
            )
            evidence.append({"score": piece.score, "evidence": summary})
            for line in filter(None, [*quotes, piece.no_sentence]):
                evidence.append({"score": None, "evidence": f"  {line}"})
        return [evidence, [{"paths": path} for path in self.paths]]

    def remarks(self) -> list[str]:
        late = ["The search for paths ran out of time."] if self.cut_short else []
        return namesake_remarks(self.namesakes) + late + stale_remarks(self.stale)
