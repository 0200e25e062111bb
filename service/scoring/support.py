"""What the default model reads of a source's features, and what a way of scoring them gives."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from suchlike.index.kinds import Kind
from suchlike.scoring.taxonomy import Ids, Lists, Taxonomy, Vector

# Concepts are stored as isA edges and not as features, but they are evidence like any other.
CONCEPT = Kind("concept", "is a {}", of_entities=True, completes_sets=True)


class FeatureSource(Protocol):
    """The features of one source. Each call may cost one round trip to the database."""

    @property
    def name(self) -> str: ...

    @property
    def kinds(self) -> Sequence[Kind]: ...

    @property
    def totals(self) -> Mapping[str, float]:
        """For each kind's name, how many entities have features of it."""

    def features(self, kind: Kind, entities: Ids) -> Lists:
        """Each entity's features, as records of `id` and `weight`, heaviest first."""

    def holders(self, kind: Kind, features: Ids) -> Lists:
        """The entities that have each feature, in the same form."""

    def labels(self, kind: Kind, features: Ids) -> list[str]: ...

    def subjects(self, kind: Kind, features: Ids) -> Ids:
        """The entity that each feature leads to, or -1."""

    def details(self, name: str, entities: list[int]) -> list[str]: ...


class ScoredGraph(Taxonomy, Protocol):
    """The isA edges of all sources together, and each source's other features."""

    @property
    def isa_is_extracted(self) -> bool:
        """Whether all its isA edges were found in the text of corpora."""

    def names(self, ids: list[int]) -> list[str]: ...

    def feature_sources(self, entities: Ids) -> Sequence[FeatureSource]:
        """The sources that may have features for some of these."""


class Contributions(NamedTuple):
    """What the features of one kind add to the scores of some candidates."""

    kind: Kind
    owners: Ids  # for each value, the index of its candidate among those asked about
    features: Ids
    values: Vector  # not negative, and on one scale for all of a candidate's kinds


class Support(NamedTuple):
    """How well one body of evidence speaks for each candidate."""

    ids: Ids  # ascending, and with the examples among them
    scores: Vector  # above 0, on a linear scale
    reasons: Callable[[Ids], list[Contributions]]  # of the candidates at some places in `ids`
    # Weaker candidates, which cost more to find and only lengthen a short list.
    further: "Callable[[], Support] | None" = None
