"""What scoring reads of a graph and of a source's features, with no need to know of Neo4j."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from suchlike.index.kinds import Kind
from suchlike.scoring.taxonomy import Ids, Lists, Taxonomy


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

    def label_parts(self, kind: Kind, features: Ids) -> list[tuple[str, int | None]]:
        """Each feature's own words, and the entity that it leads to, if any."""

    def details(self, name: str, entities: list[int]) -> list[str]: ...


class ScoredGraph(Taxonomy, Protocol):
    def names(self, ids: list[int]) -> list[str]: ...
