"""Numbers and dates as features: each value's position on the scale of its column."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.batching import runs_of_size
from suchlike.core.workspace import Columns, Table
from suchlike.index.features import POSITION_STEPS, TITLE_END
from suchlike.index.kinds import QUANTITY
from suchlike.loaders.readers.plain_values import names_a_code
from suchlike.loaders.readers.tables.table import listed
from suchlike.store.staged import Features

CELLS_PER_GROUP = 2_000_000
MOST_YEARS = 300  # a longer run of whole numbers counts rows
CODE_DIGITS = 9
Z_RANGE = 3  # z-scores are clipped to this many standard deviations

_NUMBER_TITLE = re.compile(r"(?i:(?<![a-z])(?:number|no|nr)\.?)$|[a-z]N(?:umber|o|r)$")
_TIME_TITLE = re.compile(r"(?i)time|date|epoch|created|updated|modified|_at$|^ts$")

Vector = NDArray[np.float64]


class Quantities(NamedTuple):
    """A feature is a column, and its weight is the entity's position in that column."""

    rows: Table  # entity, feature, weight
    columns: Table  # feature, aspect

    def features(self, factors: Table) -> list[Features]:
        """Return them as they are stored, with the `column_weights`, or [] if there are none."""
        labels = self.rows.work.view(
            f"""SELECT feature, factor || '{TITLE_END}' || aspect AS label, NULL::INTEGER AS subject
            FROM {self.columns} JOIN {factors} USING (aspect) WHERE is_quantity"""
        )
        return [Features(QUANTITY, self.rows, labels)] if len(self.columns) else []


def quantities_of(values: Table) -> Quantities:
    """Return the numbers and dates of `values`, which has `VALUE_COLUMNS`, less identifiers."""
    work = values.work
    rows = work.empty("entity INTEGER, feature INTEGER, weight FLOAT")
    titles: list[str] = []
    codes: list[str] = []
    columns = work.rows(
        f"""SELECT predicate, count(*), bool_and(regexp_full_match(text, '[0-9]+')) FROM {values}
        WHERE isfinite(number) GROUP BY predicate HAVING min(number) < max(number) ORDER BY 1"""
    )
    for group in runs_of_size(columns, lambda column: column[1], CELLS_PER_GROUP):
        cells = _numbers(values, [title for title, *_ in group])
        bounds = cells["place"].searchsorted(np.arange(len(group) + 1)).tolist()
        features, weights = np.full(len(cells["place"]), -1), np.zeros(len(cells["place"]))
        for (title, _, is_digits), (start, end) in zip(group, pairwise(bounds), strict=True):
            numbers = cells["number"][start:end]
            if is_digits and are_identifiers(title, numbers):
                codes.append(title)
            else:
                features[start:end], weights[start:end] = len(titles), positions(numbers)
                titles.append(title)
        kept = features >= 0
        rows.append(entity=cells["entity"][kept], feature=features[kept], weight=weights[kept])
    if codes:
        work.report.say(f"Identifiers, which match only if they are equal: {listed(codes)}.")
    if titles:
        work.report.say(f"Compared by closeness: {listed(titles)}.")
    found = Quantities(rows, work.empty("feature INTEGER, aspect VARCHAR"))
    found.columns.append(feature=np.arange(len(titles)), aspect=titles)
    return found


def positions(numbers: Vector) -> Vector:
    """Place numbers on a scale from 1 to `POSITION_STEPS`, by their quantile and their z-score.

    Quantiles alone would hide a gap, and z-scores alone would let an outlier crowd the rest.

    >>> positions(np.array([990.0, 1010.0, 5000.0])).round()
    array([ 71., 113., 200.])
    """
    _, groups, counts = np.unique(numbers, return_inverse=True, return_counts=True)
    quantiles = (counts.cumsum() - counts / 2)[groups] / len(numbers)
    scaled = numbers / (np.abs(numbers).max() or 1)  # so that no square overflows
    z_scores = ((scaled - scaled.mean()) / (scaled.std() or 1)).clip(-Z_RANGE, Z_RANGE)
    blend: Vector = (quantiles + (z_scores + Z_RANGE) / (2 * Z_RANGE)) / 2
    return 1 + (POSITION_STEPS - 1) * blend


def are_identifiers(title: str, numbers: Vector) -> bool:
    """Return whether a column of whole numbers only tells entities apart.

    >>> isbns = np.array([9780140449136, 9780679722762, 9781853260414], float)
    >>> are_identifiers("ref", isbns), are_identifiers("year", np.array([1999.0, 2000, 2001]))
    (True, False)
    """
    if names_a_code(title):
        return True
    least, most = numbers.min(), numbers.max()
    distinct = len(np.unique(numbers))
    if distinct < 0.9 * len(numbers):
        return False
    is_run = distinct == len(numbers) == most - least + 1
    digits = len(f"{least:.0f}")
    # Large counts vary in length or are rounded, and times in seconds are named as times.
    is_long_code = (
        CODE_DIGITS <= digits == len(f"{most:.0f}")
        and np.mean(numbers % 100 == 0) < 0.5
        and not _TIME_TITLE.search(title)
    )
    return bool(
        (is_run and (least <= 1 or distinct > MOST_YEARS))
        or is_long_code
        or _NUMBER_TITLE.search(title)
    )


def _numbers(values: Table, titles: list[str]) -> Columns:
    """Return the columns place (in `titles`), entity and number. Several numbers are averaged."""
    work = values.work
    places = work.empty("predicate VARCHAR, place INTEGER")
    places.append(predicate=titles, place=np.arange(len(titles)))
    return work.columns(
        f"""SELECT place, entity, favg(number) AS number
        FROM {values} JOIN {places} USING (predicate)
        WHERE isfinite(number) GROUP BY place, entity ORDER BY place"""
    )
