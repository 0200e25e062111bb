"""Set models side by side on gold queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from suchlike.core.errors import UnknownNameError
from suchlike.core.names import name_key
from suchlike.display import PlainData, Results
from suchlike.evaluation import metrics
from suchlike.evaluation.gold import GoldQuery
from suchlike.evaluation.shift import Shift, concept_shift
from suchlike.graph.lookup import CONCEPTS, look_up
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.knowledge_base import KnowledgeBase
from suchlike.scoring.taxonomy import Ids


@dataclass
class ModelQuality(PlainData):
    """Means over the queries."""

    name: str
    map: float
    ndcg: float
    precision: float
    recall: float
    f: float
    precision_at_1: float
    precision_at_k: float
    p_value: float | None  # of a paired t-test of its average precisions and the first model's


@dataclass(repr=False)
class ListsEvaluation(Results[ModelQuality]):
    queries: int
    limit: int
    k: int
    unknown: list[str]  # examples; a query with no known one scores 0
    shift: dict[str, float] | None

    def heading(self) -> str:
        return f"{self.queries:,} queries, {self.limit} answers each, k = {self.k}"

    def text(self) -> str:
        if not self.shift:
            return super().text()
        return super().text() + (
            "\n\nTrue members shift the concept distribution by {members:.4g}, and other entities "
            "by {others:.4g} (p = {p_value:.2g}).".format(**self.shift)
        )

    def remarks(self) -> list[str]:
        return [f"Unknown examples: {', '.join(self.unknown)}"] if self.unknown else []


def evaluate_lists(
    kb: KnowledgeBase,
    queries: list[GoldQuery],
    models: Sequence[str],
    *,
    limit: int = 50,
    k: int = 10,
    seed: int = 0,
) -> ListsEvaluation:
    unknown: dict[str, None] = {}

    def measured(model: str, query: GoldQuery) -> tuple[float, ...]:
        try:
            answer = kb.suggest(query.examples, model=model, limit=limit, reasons=0)
            ranked, missed = [name_key(result.name) for result in answer], answer.unknown
        except UnknownNameError:
            ranked, missed = [], query.examples
        unknown.update(dict.fromkeys(missed))
        expected = set(map(name_key, query.expected)) - set(map(name_key, query.examples))
        return (
            metrics.average_precision(ranked, expected, limit),
            metrics.ndcg(ranked, expected, limit),
            metrics.precision(ranked, expected),
            metrics.recall(ranked, expected),
            metrics.f_score(ranked, expected),
            metrics.precision_at(ranked, expected, 1),
            metrics.precision_at(ranked, expected, k),
        )

    columns = {
        model: list(zip(*(measured(model, query) for query in queries), strict=True))
        for model in models
    }
    results = []
    for model, own in columns.items():
        p = None if model == models[0] else metrics.paired_p_value(columns[models[0]][0], own[0])
        results.append(ModelQuality(model, *[*map(fmean, own), p]))  # type: ignore[arg-type]
    shift = kb.database.read(kb.graph, lambda graph: _shift(graph, queries, seed))
    return ListsEvaluation(
        results, len(queries), limit, k, list(unknown), shift._asdict() if shift else None
    )


def _shift(graph: Snapshot, queries: list[GoldQuery], seed: int) -> Shift | None:
    def known(names: list[str]) -> Ids:
        return as_ids(sorted({entry.id for entry in look_up(graph, names, CONCEPTS) if entry}))

    return concept_shift(graph, ((known(q.examples), known(q.expected)) for q in queries), seed)
