"""What every kind of evidence gives the ranker. A new kind is a module and a line in `table.py`."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import Kind
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.ranking import Parts as Parts
from suchlike.scoring.ranking import Wording as Wording
from suchlike.scoring.taxonomy import RELATED as RELATED
from suchlike.scoring.taxonomy import SUGGEST as SUGGEST
from suchlike.scoring.taxonomy import Ids, Mask, Matrix, Vector
from suchlike.scoring.taxonomy import Query as Query

# As a name for a set, a stored feature counts as much as a concept of 600 members.
FEATURE_SALIENCE = 0.2
PANELS = 3  # where examples are counted one by one, more than this count in as many groups


class Scores(NamedTuple):
    """What one kind of evidence says for each candidate."""

    ids: Ids  # ascending, with the examples among them
    values: Vector  # additive, and 0 where it has nothing to say
    explain: Callable[[Ids], list[Parts]]  # splits the values of some of the `ids`
    # Scores again with feedback from the first answers, given their ids and weights.
    with_feedback: "Callable[[Ids, Vector], Scores] | None" = None
    # Weaker candidates, which cost more to find and only lengthen a short list.
    further: "Callable[[], Scores] | None" = None
    # How like each panel of examples some entities are, from 0 to 1, with a row for each panel.
    # Without it, the ranker asks `similarity`, which may cost more.
    support: Callable[[Ids], Matrix] | None = None


class Description(NamedTuple):
    """Some entities' features of one kind, from which `concepts` and `odd` take their words."""

    source: SourceFeatures | None
    kind: Kind
    rows: Incidence
    salience: Vector  # for each entry: how much the feature says of the entity, and of few others
    # Gives each feature the weight of its aspect, where they are of several.
    aspect_weights: Callable[[Query], Vector] | None = None

    @property
    def features(self) -> Ids:
        return self.rows.ids


class Readings(NamedTuple):
    """Concepts or names that each show a way to read some examples, strongest first."""

    ids: Ids
    weights: Vector
    linked: Mask  # for each pair, whether they show the same way
    smallest_group: int = 1  # of linked readings, to count as a sense
    least_share: float = 0.0  # of the weight of all such groups


class Evidence(Protocol):
    """One way in which a source finds entities alike. Subclass it to get the defaults."""

    source: SourceFeatures | None  # None for concepts, which belong to the whole graph
    aspects: Sequence[str]  # what `by` and `ignore` can name: "cast", "price", "words"
    questions: Collection[str]  # SUGGEST, RELATED or both
    unit: str  # a source's scores of one unit are added as they are; others are normalised first
    # The features that it reads, if the source's stored neighbour lists include its scores.
    kinds: Sequence[Kind] = ()
    reads_text: bool = False  # whether it can score `query.text`
    is_fallback: bool = False  # `related` reads it only for what no other evidence knows

    def knows(self, entities: Ids) -> Mask:
        """Return which of `entities` it has anything on."""

    def scores(self, query: Query) -> Scores:
        """Score the candidates. It is given only the examples that it knows."""

    def similarity(self, rows: Ids, columns: Ids, query: Query) -> Matrix:
        """Return how alike each pair is, from 0 to 1, for up to a few hundred entities."""
        return np.zeros((len(rows), len(columns)))

    def mutual_similarity(self, query: Query) -> Matrix:
        """Return how alike each pair of the examples is, which may see a fainter likeness."""
        return self.similarity(query.examples, query.examples, query)

    def readings(self, examples: Ids) -> Readings | None:
        """Return what may tell the examples' senses apart."""
        return None

    def aspects_of(self, entities: Ids) -> Sequence[str]:
        """Return the aspects that can bear on `entities`: a customer has no price."""
        return self.aspects

    def describe(self, entities: Ids) -> list[Description]:
        """Return the features of `entities` that can name a set."""
        return []

    def weight(self, query: Query) -> float:
        """Return the weight of its scores where they are joined with those of another unit."""
        return 1.0


def described(source: SourceFeatures, kind: Kind, entities: Ids) -> Description:
    """Describe `entities` by their stored features of one kind."""
    rows = Incidence.of(source.features(kind, entities), "weight")
    return Description(source, kind, rows, FEATURE_SALIENCE * rows.unit_rows)
