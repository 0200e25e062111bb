"""Shared values, facts and ends of paths, by how much likelier the examples are to have them."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.evidence.interface import Parts, Query, Scores, Wording
from suchlike.index.features import TITLE_END, SourceFeatures
from suchlike.index.kinds import ASPECT, ATTRIBUTE
from suchlike.scoring.candidates import Holders
from suchlike.scoring.incidence import Incidence, totals
from suchlike.scoring.taxonomy import Ids, Vector


@tunable("attributes")
class Parameters:
    agreement: float = step(0.4, off=0.0)  # favours what several examples have
    evening: float = step(0.5, off=0.0)  # an example with many attributes has less of the say
    focus: float = step(1.0, off=0.0)  # favours rare values, in aspects where the examples agree


class Aspects(NamedTuple):
    """Runs of attributes with consecutive numbers. A name can have several."""

    starts: Ids
    names: list[str]
    populations: Vector  # how many entities could have an attribute of the run

    def of(self, features: Ids) -> Ids:
        return self.starts.searchsorted(features, "right") - 1


def surprise(coverage: Vector | float, holders: Ids, population: Vector) -> Vector:
    """Return the root of the log of how much likelier a value is among the examples than in all.

    `coverage` is the share of the examples that have the value.

    >>> surprise(np.array([1.0, 0.5]), np.array([2, 80]), np.array([99, 99])).round(2)
    array([1.98, 0.  ])
    """
    return np.sqrt(np.log(np.maximum(coverage * (population + 1) / np.maximum(holders, 1), 1)))


def mean_weights(examples: Incidence) -> Vector:
    """Return each attribute's mean weight, in which an example with many has less of the say."""
    lengths = np.sqrt(examples.row_sums(examples.counts**2))[examples.rows]
    weights = _shifted(examples.counts, lengths ** -tuned(Parameters).evening)
    return examples.column_sums(weights) / examples.height


def _shifted(values: Vector, factors: Vector) -> Vector:
    """Multiply `values` by `factors`, but keep their sum, and so their balance with quantities."""
    products = values * factors
    return products * float(values.sum() / (products.sum() or 1))


def _group_means(groups: Ids, values: Vector, weights: Vector) -> Vector:
    """Return for each value the weighted mean of its group."""
    return totals(groups, weights * values, 0)[groups] / totals(groups, weights, 0)[groups]


class Attributes:
    """One source's attributes."""

    def __init__(self, source: SourceFeatures) -> None:
        self.source = source

    @cached_property
    def aspects(self) -> Aspects:
        source = self.source
        if ASPECT in source.stored_kinds:
            starts = source.labelled(ASPECT)
            labels = [it.partition(TITLE_END) for it in source.labels(ASPECT, starts)]
            populations = np.array([float(population) for population, _, _ in labels])
            return Aspects(starts, [name for _, _, name in labels], populations)

        # Format 2 stored no aspects, but each label starts with that of its attribute.
        features = source.labelled(ATTRIBUTE)
        names = [
            label if subject is not None else label.partition(": ")[0]
            for label, subject in source.label_parts(ATTRIBUTE, features)
        ]
        firsts = [at for at, name in enumerate(names) if not at or name != names[at - 1]]
        populations = np.full(len(firsts), float(source.totals.get(ATTRIBUTE.name, 0)))
        return Aspects(features[firsts], [names[at] for at in firsts], populations)

    def of(self, entities: Ids, query: Query) -> Incidence:
        """Return the attributes of `entities`, each weight times the root of its aspect's."""
        own = Incidence.of(self.source.features(ATTRIBUTE, entities), "weight")
        return own._replace(counts=own.counts * np.sqrt(self.chosen(own.ids, query))[own.columns])

    def scores(self, query: Query) -> Scores:
        own = Incidence.of(self.source.features(ATTRIBUTE, query.examples), "weight")
        means = mean_weights(own) * self.chosen(own.ids, query)
        (used,) = means.nonzero()
        features, means, coverage = own.ids[used], means[used], own.coverage[used] / own.height
        found = Holders(ATTRIBUTE, features, self.source.holders(ATTRIBUTE, features))
        aspects = self.aspects.of(features)
        surprises = surprise(coverage, found.lengths, self.aspects.populations[aspects])
        votes = means * coverage ** tuned(Parameters).agreement * surprises
        if own.height > 1:
            agreement = _group_means(aspects, coverage, means)
            votes = _shifted(votes, (agreement * surprises) ** tuned(Parameters).focus)
        terms = found.by_feature(votes) * found.edges["weight"]

        def explain(candidates: Ids) -> list[Parts]:
            (holding,) = np.isin(candidates, found.ids).nonzero()
            parts = found.parts(found.ids.searchsorted(candidates[holding]), terms)
            return [
                parts._replace(
                    owners=holding[parts.owners],
                    words=lambda entries: self.wordings(parts.features[entries]),
                )
            ]

        return Scores(found.ids, found.sums(terms), explain)

    def populations(self, features: Ids) -> Vector:
        return self.aspects.populations[self.aspects.of(features)]

    def wordings(self, features: Ids) -> list[Wording]:
        labels, names = self.source.labels(ATTRIBUTE, features), self.aspects.names
        return [
            Wording(label, label, aspect=names[run])
            for label, run in zip(labels, self.aspects.of(features).tolist(), strict=True)
        ]

    def chosen(self, features: Ids, query: Query) -> Vector:
        """Return the weight that the user gave to each feature's aspect."""
        if not query.aspect_weights:
            return np.full(len(features), query.other_aspects)
        weights = np.array(list(map(query.weight_of, self.aspects.names)), float)
        return weights[self.aspects.of(features)]
