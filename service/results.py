"""The answers to every question. Python, HTTP and the command line all give these."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from suchlike.display import Item, Record, Results, Shown, cell

Tables = list[list[dict[str, Any]]]


def did_you_mean(near: list[str]) -> str:
    """
    >>> did_you_mean(["Brazil", "Brasília"])
    ' Did you mean Brazil or Brasília?'
    """
    return f" Did you mean {' or '.join(near)}?" if near else ""


@dataclass(repr=False)
class Answer(Results[Item]):
    """A list that answers for some names."""

    names: list[str]  # those that were understood, as the graph spells them
    unknown: list[str]  # the others, as they were given
    near: dict[str, list[str]]  # near spellings of unknown names

    def remarks(self) -> list[str]:
        return [
            *(
                f'"{name}" was left out: the graph lacks it, or what this question needs of it.'
                + did_you_mean(self.near.get(name, []))
                for name in self.unknown
            ),
            *([] if self.results else ["Nothing was found."]),
        ]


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


@dataclass
class Fact(Record):
    subject: str
    predicate: str
    object: str

    def __str__(self) -> str:
        return f"{self.subject} –{self.predicate}→ {self.object}"


@dataclass
class RelatedEntity(Record):
    name: str
    score: float
    types: list[str]  # most specific first
    group: str | None  # the one type under which to list it
    facts: list[Fact]  # its direct relations to the entities asked about
    source: str
    url: str | None


@dataclass(repr=False)
class Related(Answer[RelatedEntity]):
    results: list[RelatedEntity]
    measure: str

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
                    "score": entity.score,
                    "facts": entity.facts,
                }
                for group, entities in groups.items()
                for place, entity in enumerate(entities)
            ]
        ]


@dataclass
class Sentence(Record):
    """Where a page mentions an entity."""

    page: str
    mentions: str
    text: str


# A page that mentions both, something that both their pages mention, a category of both, a weight
# that was loaded, or all the terms that are not listed.
EvidenceKind = Literal["document", "mention", "category", "edge", "rest"]


@dataclass
class Evidence(Record):
    """One term of a relatedness score."""

    name: str
    score: float
    kind: EvidenceKind
    url: str | None
    sentences: list[Sentence]


@dataclass
class Step(Record):
    """One relationship of a path. `forward` is whether it points along the path."""

    kind: Literal["MENTIONS", "FACT", "IS_A"]
    label: str
    forward: bool
    sentence: str | None


@dataclass
class Path(Record):
    names: list[str]
    steps: list[Step]
    score: float

    def __str__(self) -> str:
        return self.names[0] + "".join(
            f" –{step.label}→ {name}" if step.forward else f" ←{step.label}– {name}"
            for step, (_, name) in zip(self.steps, pairwise(self.names), strict=True)
        )


@dataclass(repr=False)
class Why(Shown):
    """How two known entities are related. They are unrelated if `scored` and the score is 0."""

    a: str
    b: str
    score: float
    scored: bool  # whether any corpus or related edges cover both
    measure: str
    source: str | None  # the source in which they are most related
    evidence: list[Evidence]  # its scores add up to `score`
    paths: list[Path]
    cut_short: bool  # the search for paths ran out of time

    def heading(self) -> str:
        if self.score:
            return f"{self.a} and {self.b}: {cell(self.score)} ({self.measure}, in {self.source})"
        verdict = (
            "unrelated" if self.scored else "not scored: no corpus or related edges cover both"
        )
        return f"{self.a} and {self.b} are both known, and {verdict}."

    def tables(self) -> Tables:
        evidence: list[dict[str, Any]] = []
        for piece in self.evidence:
            evidence.append({"score": piece.score, "evidence": self._summary(piece)})
            for quote in dict.fromkeys(sentence.text for sentence in piece.sentences):
                evidence.append({"score": None, "evidence": f'  "{quote}"'})
        return [evidence, [{"paths": path} for path in self.paths]]

    def _summary(self, piece: Evidence) -> str:
        other = {self.a: self.b, self.b: self.a}.get(piece.name)
        summary = {
            "document": f"{piece.name} mentions {other or 'both'}",
            "mention": f"Both mention {piece.name}",
            "category": f"Both are in {piece.name}",
            "edge": f"A weight loaded from {piece.name}",
        }.get(piece.kind, piece.name)
        return f"{summary} <{piece.url}>" if piece.url else summary

    def remarks(self) -> list[str]:
        return ["The search for paths ran out of time."] if self.cut_short else []


@dataclass
class Match(Record):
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
class Count(Record):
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


@dataclass
class Source(Record):
    name: str
    kind: str
    origin: str
    loaded: str  # ISO 8601
    counts: dict[str, int]


@dataclass(repr=False)
class Sources(Results[Source]):
    results: list[Source]

    def remarks(self) -> list[str]:
        return [] if self.results else ["The graph has no sources."]


@dataclass
class Graph(Record):
    name: str
    version: int
    entities: int | None
    sources: list[str]


@dataclass(repr=False)
class Graphs(Results[Graph]):
    results: list[Graph]

    def remarks(self) -> list[str]:
        return [] if self.results else ["There are no graphs yet. Try: suchlike demo"]


@dataclass(repr=False)
class Loaded(Shown):
    """The summary of a load."""

    graph: str
    source: str
    counts: dict[str, int]
    replaced: bool
    seconds: float
    notes: list[str]

    def heading(self) -> str:
        return (
            f'{"Replaced" if self.replaced else "Loaded"} the source "{self.source}" of the graph '
            f'"{self.graph}" in {self.seconds:.1f} s: {cell(self.counts)}.'
        )

    def tables(self) -> Tables:
        return []

    def remarks(self) -> list[str]:
        return self.notes
