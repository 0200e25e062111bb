"""Columns of numbers or dates, whose cells can be put in order."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from suchlike.core.workspace import Table
from suchlike.loaders.readers.tables.numerals import DecimalEvidence, readings
from suchlike.loaders.readers.tables.table import Sheet, quoted

MOSTLY = 2 / 3  # of a column's cells
MOST_UNITS = 3
MOST_YEARS = 300

# A code is written in digits, but is not near the next one.
_CODE_TITLE = re.compile(
    r"(?i:(?<![a-z])(?:id|code|zip|zipcode|postcode|isbn|sku|phone|serial|barcode))$|[a-z]I[dD]$"
)
_PLAIN_NUMBER = r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?"
_LEADING_ZERO = re.compile(r"0\d+")
_AMOUNT = re.compile(
    r"([$€£¥₹]?) ?([+\-−.,]?\d(?:[\d.,'’\s]*\d)?)\s?((?:[^\W\d]|[%°$€£¥₹/]){0,12})"
)

_NAMED_MONTHS = [
    *("%d-%b-%y", "%d-%b-%Y", "%d %b %Y", "%d %B %Y", "%b %Y", "%B %Y"),
    *("%b %d, %Y", "%B %d, %Y", "%b %d %Y", "%B %d %Y"),
]
_YEAR_FIRST = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y-%m"]
_DAY_FIRST = ["%d/%m/%y", "%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y"]
_MONTH_FIRST = ["%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y"]


class QuantityColumn(NamedTuple):
    sheet: Sheet
    title: str
    cells: Table  # entity, line, text
    sample: Sequence[str]  # some of its different cells
    decimal: str | None


def read_quantities(column: QuantityColumn) -> Table | None:
    """A table (text, unit, number) of the cells that have an order, if most of them do."""
    with_digits = sum(any(map(str.isdigit, text[:40])) for text in column.sample)
    if 2 * with_digits < len(column.sample) or _CODE_TITLE.search(column.title):
        return None
    if _counts_rows(column.cells):
        return None
    for read in _plain_numbers, _dates, _amounts:
        if (found := read(column)) is not None:
            covered = found.work.value(
                f"SELECT count(*) FROM {column.cells} SEMI JOIN {found} USING (text)"
            )
            if covered >= MOSTLY * len(column.cells):
                return found
            found.drop()
    return None


def _counts_rows(cells: Table) -> bool:
    """Whether the cells are a run of whole numbers: from 0 or 1, or too long to be years."""
    return bool(
        cells.work.value(
            f"""SELECT bool_and(regexp_full_match(text, '[0-9]{{1,18}}'))
                   AND count(DISTINCT number) = count(*)
                   AND max(number) - min(number) + 1 = count(*)
                   AND (min(number) <= 1 OR count(*) > {MOST_YEARS})
            FROM (SELECT text, try_cast(text AS BIGINT)::HUGEINT AS number FROM {cells})"""
        )
    )


def _plain_numbers(column: QuantityColumn) -> Table | None:
    """Numbers as programs write them, which DuckDB reads far quicker than `_amounts` does."""
    work = column.cells.work
    may_be_grouped = (column.decimal or ("," if column.sheet.separator == ";" else ".")) == ","
    pattern = "-?(0|[1-9][0-9]*)" if may_be_grouped else _PLAIN_NUMBER
    if not work.value(f"SELECT bool_and(regexp_full_match(text, '{pattern}')) FROM {column.cells}"):
        return None
    return work.table(
        f"SELECT DISTINCT text, '' AS unit, try_cast(text AS DOUBLE) AS number FROM {column.cells}"
    )


def _dates(column: QuantityColumn) -> Table | None:
    """Days, in the order of day and month that fits more of the column."""
    work = column.cells.work
    sampled = "(SELECT unnest($sample) AS text)"
    fitting = f"SELECT count(coalesce({_day(_DAY_FIRST)}, {_day(_MONTH_FIRST)})) FROM {sampled}"
    if 2 * work.value(fitting, {"sample": list(column.sample)}) < len(column.sample):
        return None
    both = work.table(
        f"""SELECT text, {_day(_DAY_FIRST)} AS day_first, {_day(_MONTH_FIRST)} AS month_first
        FROM (SELECT DISTINCT text FROM {column.cells})"""
    )
    ((day_first, month_first, doubtful),) = work.rows(
        f"""SELECT count(day_first), count(month_first), min(text) FILTER (day_first <> month_first)
        FROM {both}"""
    )
    if day_first == month_first and doubtful:
        work.report.say(
            f"Dates under {quoted(column.title)}, such as {doubtful}, were read with the day "
            "first. If the month is first, write them as 2010-07-16."
        )
    days = "day_first" if day_first >= month_first else "month_first"
    return work.view(
        f"SELECT text, '' AS unit, epoch({days}) AS number FROM {both} WHERE {days} IS NOT NULL"
    )


def _day(formats: list[str]) -> str:
    """SQL for the day that `text` names. "1.2.3" is a version, and no day in the year 3."""
    without_time = r"regexp_replace(text, '[ T][0-9]{1,2}:[0-9]{2}.*', '')"
    day = f"""if(regexp_matches(text, '^[0-9]{{4}}'), try_strptime({without_time}, {_YEAR_FIRST}),
                 try_strptime({without_time}, {formats + _NAMED_MONTHS}))"""
    return f"if(year({day}) >= 1000, {day}, NULL)"


def _amounts(column: QuantityColumn) -> Table | None:
    """Numbers as people write them, as in "$1,200" or "90 min", in the commonest few units."""
    if 2 * sum(map(bool, map(_amount, column.sample))) < len(column.sample):
        return None
    work = column.cells.work
    mark = DecimalEvidence(column.sheet, quoted(column.title), column.decimal, is_count=False)
    both = work.empty("text VARCHAR, unit VARCHAR, with_point DOUBLE, with_comma DOUBLE")
    settling: Counter[str] = Counter()
    distinct = (
        f"SELECT text, min(line) AS line FROM {column.cells} GROUP BY text ORDER BY line, text"
    )
    for batch in work.batches(distinct):
        texts, units, numbers = [], [], []
        for text, line in zip(batch["text"], batch["line"].tolist(), strict=True):
            if amount := _amount(text):
                numeral, unit, values = amount
                if len(values) == 1:
                    settling.update(values.keys())
                else:
                    mark.see(line, numeral, values)
                texts.append(text)
                units.append(unit)
                numbers.append((values.get(".", np.nan), values.get(",", np.nan)))
        with_point, with_comma = np.array(numbers).reshape(-1, 2).T.copy()
        both.append(text=texts, unit=units, with_point=with_point, with_comma=with_comma)
    # A stray cell is only a value outside the ranges, so it does not stop the load.
    decimal = column.decimal or (settling.most_common(1)[0][0] if settling else mark.decide())
    number = "with_point" if decimal == "." else "with_comma"
    return work.view(
        f"""SELECT text, unit, {number} AS number FROM {both} WHERE isfinite({number}) AND unit IN
        (SELECT unit FROM {both} GROUP BY unit ORDER BY count(*) DESC, unit LIMIT {MOST_UNITS})"""
    )


def _amount(text: str) -> tuple[str, str, dict[str, float]] | None:
    """A cell's numeral, its unit, and its value under each decimal mark.

    >>> _amount("2 Seasons"), _amount("$1,200"), _amount("02134")
    (('2', 'season', {'.': 2.0, ',': 2.0}), ('1,200', '$', {'.': 1200.0, ',': 1.2}), None)
    """
    if len(text) > 50 or _LEADING_ZERO.fullmatch(text):
        return None
    if values := readings(text):
        return text, "", values
    match = _AMOUNT.fullmatch(text)
    if not match or not (values := readings(match[2])):
        return None
    unit = match[1] + match[3].lower()
    return match[2], unit.removesuffix("s") if len(unit) > 3 else unit, values
