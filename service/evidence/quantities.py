"""Numbers and dates, by how close they are to the examples' and how few others are as close."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from suchlike.core.tuning import tunable, tuned
from suchlike.evidence.interface import Parts, Query, Scores, Wording
from suchlike.evidence.kernels import Codes, summed_lookups
from suchlike.index.features import POSITION_STEPS, TITLE_END, SourceFeatures
from suchlike.index.kinds import QUANTITY
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.taxonomy import Ids, Matrix, Records, Vector

MISSING = 0
_CODES = np.arange(POSITION_STEPS + 1)
NEAR = 0.2 * POSITION_STEPS  # a reason names the examples that are at most this far away
PRIOR_EXAMPLES = 0.5  # what the prior width counts as

_PLAIN_NUMBER = re.compile(r"(-?[1-9]\d*|-?0)(?:\.0+|(\.\d+))?")


@tunable("quantities")
class Parameters:
    weight: float = 4.0  # relative to attributes
    width: float = 1.85  # of the kernel, in standard deviations of the examples
    prior_spread: float = 0.4  # on a scale of length 1


class Column(NamedTuple):
    codes: Codes  # each entity's position, by id
    shares: Vector  # of each code, among the entities that have one
    first: int  # the lowest id with a code
    end: int  # one past the highest


def closeness(examples: Codes, shares: Matrix) -> Matrix:
    """Return what each code adds to a score, in each column.

    `examples` has a row for each column, with each example's code. `shares` has a row for each
    column too. A code scores the mean of biweight kernels around the examples, times the log of
    how much likelier the kernels' peak is than a random entity's code.

    >>> even = np.full((1, 256), 1 / 256)
    >>> closeness(np.array([[100]]), even)[0, [100, 150, 250, MISSING]].round(1)
    array([0.8, 0.5, 0. , 0. ])
    """
    p = tuned(Parameters)
    known = examples != MISSING
    counts = known.sum(axis=1, keepdims=True)
    means = (known * examples).sum(axis=1, keepdims=True) / np.maximum(counts, 1e-9)
    squares = (known * (examples - means) ** 2).sum(axis=1, keepdims=True)
    prior = PRIOR_EXAMPLES * (p.prior_spread * POSITION_STEPS) ** 2
    reach = p.width**2 * (squares + prior) / (counts + PRIOR_EXAMPLES)
    density = np.zeros(shares.shape)
    for codes, own in zip(examples.T, known.T / examples.shape[1], strict=True):
        density += own[:, None] * np.maximum(1 - (_CODES - codes[:, None]) ** 2 / reach, 0) ** 2
    density[:, MISSING] = 0
    expected = np.maximum((density * shares).sum(axis=1, keepdims=True), 1e-12)
    terms: Matrix = density * np.log(np.maximum(density.max(axis=1, keepdims=True) / expected, 1))
    return terms


class Quantities:
    """One source's columns of numbers and dates, each kept in memory once it has been used."""

    def __init__(self, source: SourceFeatures, id_count: int) -> None:
        self.source, self._id_count = source, id_count
        self._columns: dict[int, Column] = {}

    @cached_property
    def titles(self) -> list[str]:
        """The title of each column, by its number."""
        return [title for _, _, title in self._labels]

    @cached_property
    def _factors(self) -> Vector:
        """What the load found each column to be worth, up to 1."""
        return np.array([float(factor) for factor, _, _ in self._labels])

    @cached_property
    def _labels(self) -> list[tuple[str, str, str]]:
        labels = self.source.label_parts(QUANTITY, self.source.labelled(QUANTITY))
        return [label.partition(TITLE_END) for label, _ in labels]

    def columns_of(self, entities: Ids, query: Query) -> Ids:
        """Return the columns in which any of `entities` has a value, without the ignored."""
        columns = np.unique(self.source.features(QUANTITY, entities).records["id"]).astype(np.intp)
        return columns[self.weights(columns, query) > 0]

    def chosen(self, columns: Ids, query: Query) -> Vector:
        """Return the weight that the user gave to each column."""
        return np.array([query.weight_of(self.titles[it]) for it in columns.tolist()], float)

    def weights(self, columns: Ids, query: Query) -> Vector:
        return tuned(Parameters).weight * self._factors[columns] * self.chosen(columns, query)

    def codes(self, columns: Ids, entities: Ids) -> Codes:
        """Return a row for each column, with the code of each entity."""
        rows = [it.codes.take(entities) for it in self.read(columns)]
        return np.array(rows, np.uint8).reshape(len(columns), len(entities))

    def terms(self, columns: Ids, query: Query) -> Matrix:
        """Return a row for each column, with what each code adds to a score."""
        shares = np.array([it.shares for it in self.read(columns)]).reshape(-1, len(_CODES))
        terms = closeness(self.codes(columns, query.examples), shares)
        return (terms * self.weights(columns, query)[:, None]).astype(np.float32)

    def scores(self, columns: Ids, query: Query) -> Scores:
        """Score every id from the first to the last that has a value in one of `columns`."""
        terms, read = self.terms(columns, query), self.read(columns)
        first, end = min(it.first for it in read), max(it.end for it in read)
        values = summed_lookups(terms, [it.codes[first:end] for it in read])

        def explain(candidates: Ids) -> list[Parts]:
            parts = np.take_along_axis(terms, self.codes(columns, candidates), axis=1)
            places, owners = parts.nonzero()

            def words(entries: Ids) -> list[Wording]:
                pairs = columns[places[entries]], candidates[owners[entries]]
                return self.wordings(*pairs, query.examples)

            values = parts[places, owners].astype(float)
            return [Parts(QUANTITY, owners, columns[places], values, words)]

        return Scores(self._all_ids[first:end], values, explain)

    def directions(self, columns: Ids, entities: Ids, query: Query) -> Matrix:
        """Return a vector for each entity, in which a position is an angle.

        The product of two vectors is then a sum of cosines, which fall with each distance.
        """
        codes = self.codes(columns, entities)
        lengths = (codes != MISSING) * np.sqrt(self.weights(columns, query))[:, None]
        angles = 1.5 * np.pi / POSITION_STEPS * _CODES
        return np.vstack([lengths * np.cos(angles)[codes], lengths * np.sin(angles)[codes]]).T

    def wordings(self, columns: Ids, candidates: Ids, examples: Ids) -> list[Wording]:
        """Say of each column and candidate which of the examples' values it is near."""
        entities = np.union1d(candidates, examples)
        cells = dict(zip(entities.tolist(), self.source.cells(entities.tolist()), strict=True))
        exact = Incidence.of(self.source.features(QUANTITY, examples), "weight")
        wordings = []
        for column, candidate in zip(columns.tolist(), candidates.tolist(), strict=True):
            title, own = self.titles[column], exact.ids[exact.columns] == column
            code = self._columns[column].codes[candidate]
            nearest, is_near = _nearby(exact.counts[own], float(code))
            ends = examples[exact.rows[own]][nearest].tolist()
            value, *near = (readable(cells[it].get(title, ["?"])) for it in (candidate, *ends))
            span = " to ".join(dict.fromkeys(near))
            comparison = f", {'near' if is_near else 'compared with'} {span}"
            text = f"{title}: {value}" + ("" if span == value else comparison)
            wordings.append(Wording(title, text, aspect=title))
        return wordings

    def read(self, columns: Ids) -> list[Column]:
        missing = [it for it in columns.tolist() if it not in self._columns]
        # A long column takes megabytes, and a short one should not take a round trip.
        together = max(1, 1_000_000 // max(self.source.size, 1))
        for start in range(0, len(missing), together):
            some = missing[start : start + together]
            lists = self.source.holders(QUANTITY, np.array(some))
            held = np.split(lists.records, lists.lengths.cumsum()[:-1])
            self._columns.update(zip(some, map(self._column, held), strict=True))
        return [self._columns[it] for it in columns.tolist()]

    def _column(self, holders: Records) -> Column:
        ids, own = holders["id"], np.rint(holders["weight"]).astype(np.uint8)
        codes = np.zeros(self._id_count, np.uint8)
        codes[ids] = own
        shares = np.bincount(own, minlength=len(_CODES)) / max(len(own), 1)
        return Column(codes, shares, int(ids.min(initial=len(codes))), int(ids.max(initial=0)) + 1)

    @cached_property
    def _all_ids(self) -> Ids:
        return np.arange(self._id_count)


def _nearby(positions: Vector, position: float) -> tuple[Ids, bool]:
    """Return the indices of the lowest and highest nearest position, and whether those are near."""
    distances = np.abs(positions - position)
    (near,) = (distances <= max(NEAR, distances.min())).nonzero()
    return near[[positions[near].argmin(), positions[near].argmax()]], bool(distances.min() <= NEAR)


def readable(values: Sequence[str]) -> str:
    """Group the digits of plain numbers, except of those that may be years.

    >>> readable(["212000.0"]), readable(["1975", "$9"]), readable(["12345.50"])
    ('212,000', '1975 and $9', '12,345.50')
    """

    def grouped(match: re.Match[str]) -> str:
        whole = f"{int(match[1]):,}" if 4 < len(match[1].lstrip("-")) < 20 else match[1]
        return whole + (match[2] or "")

    matches = map(_PLAIN_NUMBER.fullmatch, values)
    return " and ".join(
        grouped(match) if match else text for text, match in zip(values, matches, strict=True)
    )
