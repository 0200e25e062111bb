"""Look-alike rows and nodes: attributes plus quantities. `docs/rows.md` has the method."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.evidence import meaning
from suchlike.evidence.attributes import Attributes
from suchlike.evidence.interface import (
    RELATED,
    SUGGEST,
    Description,
    Evidence,
    Parts,
    Query,
    Scores,
    described,
)
from suchlike.evidence.quantities import Quantities
from suchlike.evidence.ranges import Ranges
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import ATTRIBUTE, QUANTITY, WORD
from suchlike.index.reading import Index
from suchlike.scoring.incidence import looked_up, sum_by_id
from suchlike.scoring.ordering import highest
from suchlike.scoring.taxonomy import Ids, Mask, Matrix, Vector

if TYPE_CHECKING:
    from suchlike.evidence.all_rows import AllRows

SMOOTHED = 200  # the best candidates, each of which takes some of its neighbours' scores
NEIGHBOURS = 7
ROUNDS = 3


@tunable("rows")
class Parameters:
    # The part of a candidate's score that its neighbours give, in a table of numbers alone.
    smoothing: float = step(0.7, off=0.0)
    # A row whose squared weights add up to this counts as much as its text. Three columns of
    # numbers reach it, and so does one value that few rows have.
    full_information: float = 12.0


def evidence_in(graph: Index, source: SourceFeatures) -> list[Evidence]:
    has_rows = ATTRIBUTE in source.kinds or QUANTITY in source.kinds
    return [Rows(graph, source)] if has_rows else []


class Rows(Evidence):
    """A source's attributes and quantities. Each question's scores are scaled to a highest of 1."""

    source: SourceFeatures
    questions = (SUGGEST, RELATED)
    unit = "rows"

    def __init__(self, graph: Index, source: SourceFeatures) -> None:
        self.source, self.attributes = source, Attributes(source)
        self.quantities = Quantities(source, graph.live.next_entity)
        self._text_vectors = [it for it in meaning.evidence_in(graph, source) if it.reads_text]
        self._has_text = WORD in source.kinds or bool(self._text_vectors)

    @cached_property
    def aspects(self) -> Sequence[str]:  # type: ignore[override]
        return sorted({*self.attributes.aspects.names, *self.quantities.titles}, key=str.lower)

    def aspects_of(self, entities: Ids) -> Sequence[str]:
        """Return the aspects in which any of `entities` has something."""
        features, columns = (
            self.source.features(it, entities).records["id"] for it in (ATTRIBUTE, QUANTITY)
        )
        aspects = self.attributes.aspects
        names = {aspects.names[it] for it in set(aspects.of(features).tolist())}
        names.update(self.quantities.titles[it] for it in set(columns.tolist()))
        return sorted(names, key=str.lower)

    def knows(self, entities: Ids) -> Mask:
        attributes, quantities = (
            self.source.features(it, entities) for it in (ATTRIBUTE, QUANTITY)
        )
        known = attributes.lengths + quantities.lengths > 0
        if not (known.all() or self._has_text):  # a row that shares nothing is known as unrelated
            known[~known] = list(map(bool, self.source.cells(entities[~known].tolist())))
        return known

    def scores(self, query: Query) -> Scores:
        if query.question == RELATED and len(query.examples) > 1:
            alone = (query._replace(examples=it) for it in query.examples[:, None])
            return _mean(list(map(self.scores, alone)))

        columns = self.quantities.columns_of(query.examples, query)
        scores = self.attributes.scores(query)
        quantity_share = 0.0
        if len(columns):
            near = self.quantities.scores(columns, query)
            scores = _sum([near, scores])
            own, whole = (looked_up(*it[:2], query.examples).sum() for it in (near, scores))
            quantity_share = own / (whole or 1)
        values = scores.values
        if query.question == SUGGEST and (weight := tuned(Parameters).smoothing * quantity_share):
            best = highest(values, SMOOTHED + len(query.examples))
            best = best[(values[best] > 0) & ~np.isin(scores.ids[best], query.examples)]
            alike = self._cosines(scores.ids[best], scores.ids[best], columns, query)
            values[best] = smoothed(values[best], alike, weight)
        values /= values.max(initial=0) or 1
        return scores

    def similarity(self, rows: Ids, columns: Ids, query: Query) -> Matrix:
        """Return the cosines of two lists of entities, which are the result's rows and columns."""
        # The shorter list is the examples, so their numbers are compared, and little is read.
        examples = min(rows, columns, key=len)
        return self._cosines(rows, columns, self.quantities.columns_of(examples, query), query)

    def describe(self, entities: Ids) -> list[Description]:
        found = described(self.source, ATTRIBUTE, entities)
        found = found._replace(aspect_weights=partial(self.attributes.chosen, found.features))
        return [found, Ranges(self.quantities, entities).description()]

    def weight(self, query: Query) -> float:
        """Beside a text, cells weigh up to as much as it does, by how much they can tell.

        A ticket's status and date must not outvote its body, nor a film's blurb its cast.
        """
        if not self._has_text:
            return 1.0
        attributes = self.attributes.of(query.examples, query).counts
        columns = self.quantities.columns_of(query.examples, query)
        information = float(attributes @ attributes) / max(len(query.examples), 1)
        information += float(self.quantities.weights(columns, query).sum())
        text_weight = 1 + sum(it.weight(query) for it in self._text_vectors)
        return float(text_weight * min(information / tuned(Parameters).full_information, 1) ** 2)

    def nearest_lists(self, query: Query) -> Iterator[tuple[Ids, Vector]]:
        """Yield each example's list of the other examples. The earlier one wins a tie."""
        return self._in_bulk(query).nearest()

    def first_reasons(self, query: Query, entities: Ids, others: Ids) -> list[str]:
        """Word the largest part of each pair's score. The pairs of one entity are together."""
        is_first = np.diff(entities, prepend=-1) != 0
        in_bulk = self._in_bulk(query._replace(examples=entities[is_first]))
        return in_bulk.first_reasons(is_first.cumsum() - 1, others)

    def _in_bulk(self, query: Query) -> "AllRows":
        from suchlike.evidence.all_rows import AllRows  # SciPy is slow to import

        return AllRows(self.attributes, self.quantities, query)

    def _cosines(self, left: Ids, right: Ids, columns: Ids, query: Query) -> Matrix:
        """Compare two lists of entities by all attributes, and by the quantities in `columns`."""
        sparse = [self.attributes.of(it, query) for it in (left, right)]
        dense = [self.quantities.directions(columns, it, query) for it in (left, right)]
        products = dense[0] @ dense[1].T
        squares = [it.row_sums(it.counts**2) for it in sparse]
        if all(len(it.ids) for it in sparse):
            products += sparse[0].cosines(sparse[1]) * np.sqrt(np.outer(*squares))
        one, other = (own + (it**2).sum(axis=1) for own, it in zip(squares, dense, strict=True))
        cosines: Matrix = (products / np.maximum(np.sqrt(np.outer(one, other)), 1e-12)).clip(0, 1)
        return cosines


def smoothed(scores: Vector, similarity: Matrix, weight: float) -> Vector:
    """Give the share `weight` of each score to the mean of its nearest neighbours' scores.

    A row in a cluster of good candidates then passes one that is close only by chance.
    """
    count = min(NEIGHBOURS, len(scores) // 20)  # in a few dozen rows, neighbours are not near
    if not count:
        return scores
    distances = -similarity
    np.fill_diagonal(distances, np.inf)
    neighbours = distances.argpartition(count, axis=1)[:, :count]
    current = scores
    for _ in range(ROUNDS):
        current = (1 - weight) * scores + weight * current[neighbours].mean(axis=1)
    return current


def _sum(several: Sequence[Scores]) -> Scores:
    """Add scores in single precision. Each of `several` can explain any candidate."""

    def explain(candidates: Ids) -> list[Parts]:
        return [parts for it in several for parts in it.explain(candidates)]

    filled = [it for it in several if len(it.ids)] or several[:1]
    if len(filled) == 1:
        return Scores(filled[0].ids, filled[0].values, explain)
    ids, values = (np.concatenate([it[field] for it in filled]) for field in (0, 1))
    return Scores(*sum_by_id(ids, values), explain)


def _mean(several: Sequence[Scores]) -> Scores:
    total = _sum(several)
    return total._replace(values=total.values / len(several))
