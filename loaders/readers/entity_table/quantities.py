"""Columns of numbers or dates, as programs and people write them."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from suchlike.core.workspace import Table
from suchlike.loaders.readers.plain_values import names_a_code
from suchlike.loaders.readers.tables.numerals import DecimalEvidence, readings
from suchlike.loaders.readers.tables.table import Sheet, listed, quoted

MOSTLY = 2 / 3  # of a column's cells
MOST_UNITS = 3

_PLAIN_NUMBER = r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?"
_LEADING_ZERO = re.compile(r"0\d+")
_MAGNITUDES = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "BN": 1e9}
_DURATION = re.compile(r"(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?")
_AMOUNT = re.compile(
    r"""(?P<sign>[-−+]?) \ * (?P<currency>(?:[A-Z]{1,2}(?=\$))?[$€£¥₹])? \ *
    (?: (?P<open>\()? \ * (?P<inner_currency>[$€£¥₹])? \ *
        (?P<numeral>[+\-−]?[.,]?\d(?:[\d.,'’\s]*\d)?)
        \s? (?P<unit>(?:[^\W\d]|[%°$€£¥₹/]){0,12}) (?(open)\)|(?P<minus>-)?)
      | (?(currency)[-–]|(?!)) )  # an accountant's zero
    """,
    re.VERBOSE,
)

_NAMED_MONTHS = [
    *("%d-%b-%y", "%d-%b-%Y", "%d %b %Y", "%d %B %Y", "%b %Y", "%B %Y"),
    *("%b %d, %Y", "%B %d, %Y", "%b %d %Y", "%B %d %Y"),
]
_YEAR_FIRST = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y-%m"]
_DAY_FIRST = ["%d/%m/%y", "%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y"]
_MONTH_FIRST = ["%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y"]

_NUMBERS = "predicate VARCHAR, text VARCHAR, unit VARCHAR, number DOUBLE"


class Amount(NamedTuple):
    numeral: str
    unit: str
    values: dict[str, float]  # under each decimal mark with which it is a number


def read_quantities(
    cells: Table, samples: Mapping[str, Sequence[str]], sheet: Sheet, decimal: str | None
) -> Table:
    """Return a table (predicate, text, unit, number) for the columns that are mostly quantities.

    `cells` has the columns line, predicate and text. `samples` has some different cells of each
    column that is to be tried.
    """
    work = cells.work
    tried = work.empty("predicate VARCHAR")
    tried.append(predicate=[title for title, own in samples.items() if _may_be_ordered(title, own)])
    unread = work.table(
        f"""SELECT predicate, text, min(line) AS line, count(*) AS uses
        FROM {cells} SEMI JOIN {tried} USING (predicate) GROUP BY predicate, text"""
    )
    numbers = work.empty(_NUMBERS)
    for read in (
        partial(_plain_numbers, decimal=decimal or ("," if sheet.separator == ";" else ".")),
        partial(_dates),
        partial(_amounts, samples=samples, sheet=sheet, decimal=decimal),
    ):
        if not len(unread):
            break
        found = read(unread)
        covered = work.table(
            f"""SELECT predicate FROM {unread} LEFT JOIN {found} USING (predicate, text)
            GROUP BY predicate HAVING sum(uses) FILTER (number IS NOT NULL) >= {MOSTLY} * sum(uses)
            """
        )
        numbers.insert(f"FROM {found} SEMI JOIN {covered} USING (predicate)")
        work.db.execute(f"DELETE FROM {unread} WHERE predicate IN (FROM {covered})")
        found.drop()
    unread.drop()
    return numbers


def _may_be_ordered(title: str, sample: Sequence[str]) -> bool:
    with_digits = sum(any(map(str.isdigit, text[:40])) for text in sample)
    return 2 * with_digits >= len(sample) and not names_a_code(title)


def _plain_numbers(cells: Table, decimal: str) -> Table:
    """Read numbers as programs write them, which DuckDB does far quicker than `_amounts`."""
    pattern = "-?(0|[1-9][0-9]*)" if decimal == "," else _PLAIN_NUMBER
    return cells.work.table(
        f"""
        SELECT predicate, text, '' AS unit, try_cast(text AS DOUBLE) AS number FROM {cells}
        WHERE predicate NOT IN
            (SELECT predicate FROM {cells} WHERE NOT regexp_full_match(text, '{pattern}'))
        """
    )


def _dates(cells: Table) -> Table:
    """Read days as seconds since 1970, with day and month in the order that fits more cells."""
    work = cells.work
    both = work.table(
        f"""SELECT predicate, text, {_day(_DAY_FIRST)} AS day_first,
                   {_day(_MONTH_FIRST)} AS month_first
        FROM {cells} WHERE length(text) < 50 AND regexp_matches(text, '[0-9]{{4}}|[-/].+[-/]')"""
    )
    orders = work.table(
        f"""SELECT predicate, count(day_first) - count(month_first) AS lead,
                   min(text) FILTER (day_first <> month_first) AS doubtful
        FROM {both} GROUP BY predicate"""
    )
    doubtful = dict(
        work.rows(
            f"SELECT predicate, doubtful FROM {orders} WHERE lead = 0 AND doubtful <> '' ORDER BY 1"
        )
    )
    if doubtful:
        work.report.say(
            f"Dates under {listed(list(doubtful))}, such as {next(iter(doubtful.values()))}, were "
            "read with the day first. If the month is first, write them as 2010-07-16."
        )
    return work.view(
        f"""SELECT predicate, text, '' AS unit,
                   epoch(if(lead >= 0, day_first, month_first)) AS number
        FROM {both} JOIN {orders} USING (predicate) WHERE number IS NOT NULL"""
    )


def _day(formats: list[str]) -> str:
    """Return SQL for the day that `text` names. "1.2.3" is a version, and no day in the year 3."""
    without_time = r"regexp_replace(text, '[ T][0-9]{1,2}:[0-9]{2}.*', '')"
    day = f"""if(regexp_matches(text, '^[0-9]{{4}}'), try_strptime({without_time}, {_YEAR_FIRST}),
                 try_strptime({without_time}, {formats + _NAMED_MONTHS}))"""
    return f"if(year({day}) >= 1000, {day}, NULL)"


def _amounts(
    cells: Table, samples: Mapping[str, Sequence[str]], sheet: Sheet, decimal: str | None
) -> Table:
    """Read numbers as people write them, as in "$1,200" or "90 min", in the commonest few units."""
    work = cells.work
    marks = {
        title: DecimalEvidence(sheet, quoted(title), decimal, is_count=False)
        for (title,) in work.rows(f"SELECT DISTINCT predicate FROM {cells} ORDER BY 1")
        if 2 * sum(map(bool, map(read_amount, samples[title]))) >= len(samples[title])
    }
    settling: dict[str, Counter[str]] = defaultdict(Counter)
    both = work.empty("predicate VARCHAR, text VARCHAR, unit VARCHAR, point DOUBLE, comma DOUBLE")
    for batch in work.batches(f"SELECT predicate, line, text FROM {cells} ORDER BY ALL"):
        places, units, numbers = [], [], []
        for at, (title, line, text) in enumerate(zip(*batch.values(), strict=True)):
            if title in marks and (amount := read_amount(text)):
                if len(amount.values) == 1:
                    settling[title].update(amount.values.keys())
                else:
                    marks[title].see(int(line), amount.numeral, amount.values)
                places.append(at)
                units.append(amount.unit)
                numbers.append([amount.values.get(mark, np.nan) for mark in ".,"])
        point, comma = np.array(numbers).reshape(-1, 2).T.copy()
        titles, texts = batch["predicate"][places], batch["text"][places]
        both.append(predicate=titles, text=texts, unit=units, point=point, comma=comma)

    def decided(title: str) -> str:
        # The commoner mark wins: a stray cell stays text, and does not stop the load.
        votes = settling[title]
        return decimal or (votes.most_common(1)[0][0] if votes else marks[title].decide())

    with_comma = work.empty("predicate VARCHAR")
    with_comma.append(predicate=[title for title in marks if decided(title) == ","])
    return work.view(
        f"""
        WITH units AS (
            SELECT predicate, unit FROM {both} GROUP BY predicate, unit
            QUALIFY row_number() OVER (PARTITION BY predicate ORDER BY count(*) DESC, unit)
                <= {MOST_UNITS})
        SELECT predicate, text, unit, if(predicate IN (FROM {with_comma}), comma, point) AS number
        FROM {both} SEMI JOIN units USING (predicate, unit) WHERE isfinite(number)
        """
    )


def read_amount(text: str) -> Amount | None:
    """
    >>> read_amount("2 Seasons"), read_amount("02134")
    (Amount(numeral='2', unit='season', values={'.': 2.0, ',': 2.0}), None)
    >>> read_amount("($1,200)")
    Amount(numeral='1,200', unit='$', values={'.': -1200.0, ',': -1.2})
    """
    if len(text) > 50 or _LEADING_ZERO.fullmatch(text):
        return None
    if values := readings(text):
        return Amount(text, "", values)
    if duration := _DURATION.fullmatch(text):
        hours, minutes, seconds = map(float, duration.groups("0"))
        return Amount("0", "min", dict.fromkeys(".,", 60 * hours + minutes + seconds / 60))
    match = _AMOUNT.fullmatch(text)
    if not match or not (values := readings(numeral := match["numeral"] or "0")):
        return None
    if match["sign"] in ("-", "−") or match["open"] or match["minus"]:
        values = {mark: -abs(value) for mark, value in values.items()}
    currency, suffix = match["currency"] or match["inner_currency"] or "", match["unit"] or ""
    if factor := _MAGNITUDES.get(suffix.upper() if currency else suffix):  # a bare "5m" is metres
        values, suffix = {mark: value * factor for mark, value in values.items()}, ""
    unit = currency + suffix.lower()
    return Amount(numeral, unit.removesuffix("s") if len(unit) > 3 else unit, values)
