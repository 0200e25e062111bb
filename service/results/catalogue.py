"""What a database holds, and what a load added."""

from dataclasses import dataclass, field

from suchlike.display import PlainData, Results, Shown, cell
from suchlike.results.answer import Tables


@dataclass
class Source(PlainData):
    name: str
    kind: str
    origin: str
    loaded: str  # ISO 8601
    counts: dict[str, int]
    aspects: list[str] = field(default_factory=list)  # what `by` and `ignore` can name
    sample: list[str] = field(default_factory=list)  # the refs of a few rows, to try questions with


@dataclass(repr=False)
class Sources(Results[Source]):
    results: list[Source]

    def tables(self) -> Tables:
        return [[row | {"sample": None} for row in self.to_dicts()]]

    def remarks(self) -> list[str]:
        return [] if self.results else ["The graph has no sources."]


@dataclass
class Graph(PlainData):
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
