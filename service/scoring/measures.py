"""Every measure of relatedness, by name: the kinds of feature that it reads, and how it scores."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from suchlike.index.kinds import (
    ATTRIBUTE,
    CATEGORY,
    DISER,
    DOCUMENT,
    MENTION,
    RESEMBLANCE,
    WLM,
    WORD,
    Kind,
)
from suchlike.scoring import relatedness
from suchlike.scoring.relatedness import Scores
from suchlike.scoring.taxonomy import Ids, Lists

FEATURES_AT_ONCE = 500  # their holders then fit in the processor's cache


class Vectors(Protocol):
    """What a measure needs of a source."""

    @property
    def totals(self) -> dict[str, float]: ...

    def features(self, kind: Kind, entities: Ids) -> Lists: ...

    def holders(self, kind: Kind, features: Ids) -> Lists: ...


@dataclass(frozen=True)
class Measure:
    """A score is the sum over the kinds of what the two functions give for each."""

    kinds: tuple[Kind, ...]
    scores: Callable[[Vectors, Kind, Ids], Scores]  # every entity's mean relatedness to some
    parts: Callable[[Vectors, Kind, Ids], Scores]  # that of two entities, by feature
    has_stored_lists: bool = False  # a source's neighbours are its best, or take its place


def dot_products(source: Vectors, kind: Kind, entities: Ids) -> Scores:
    features, weights = relatedness.mean_vector(source.features(kind, entities))

    def of_run(first: int) -> Scores:
        run = slice(first, first + FEATURES_AT_ONCE)
        return relatedness.dot_products(weights[run], source.holders(kind, features[run]))

    if len(features) <= FEATURES_AT_ONCE:
        return of_run(0)
    return relatedness.added_up(map(of_run, range(0, len(features), FEATURES_AT_ONCE)))


def products(source: Vectors, kind: Kind, pair: Ids) -> Scores:
    return _parts("product", source, kind, pair)


def wlm_scores(source: Vectors, kind: Kind, entities: Ids) -> Scores:
    lengths, records = source.features(kind, entities)
    each = [
        relatedness.wlm_scores(source.holders(kind, linking.astype(np.intp)), _pages(source))
        for linking in np.split(records["id"], lengths.cumsum()[:-1])
    ]
    ids, scores = relatedness.added_up(each)
    return ids, scores / len(entities)


def wlm_parts(source: Vectors, kind: Kind, pair: Ids) -> Scores:
    return _parts("wlm", source, kind, pair)


def _parts(measure: str, source: Vectors, kind: Kind, pair: Ids) -> Scores:
    lengths, records = source.features(kind, pair)
    return relatedness.parts(measure, records[: lengths[0]], records[lengths[0] :], _pages(source))


def _pages(source: Vectors) -> int:
    return int(source.totals.get(DOCUMENT.name, 0))


MeasureName = Literal["default", "diser", "wlm"]

MEASURES: dict[str, Measure] = {
    "default": Measure(
        (DOCUMENT, MENTION, CATEGORY, WORD, RESEMBLANCE, ATTRIBUTE),
        dot_products,
        products,
        has_stored_lists=True,
    ),
    "diser": Measure((DISER,), dot_products, products),
    "wlm": Measure((WLM,), wlm_scores, wlm_parts),
}
