"""Which plain values say nothing, and which columns hold codes, whatever the reader."""

import re
from collections.abc import Callable

from suchlike.core.workspace import Table
from suchlike.loaders.readers.tables.table import quoted

# What people and programs write in place of a value, in lower case.
_PLACEHOLDERS = r"""
    'n/a', 'n.a.', '<na>', 'nan', 'null', '(null)', '\n', 'none', 'undefined', 'unknown',
    '-', '--', '–', '—', '?', '#n/a', '#div/0!', '#value!', '#ref!', '#name?', '#num!'
"""
_REGIONS = "'EMEA', 'APAC', 'APJ', 'LATAM', 'ANZ', 'MEA', 'MENA', 'EU'"

_CODE_TITLE = re.compile(
    r"""(?i:(?<![a-z])(?:id|code|sku|serial|zip|zipcode|postcode|phone|telephone|fax|ssn
                        |barcode|isbn|issn|ean|upc|gtin)(?:[-_ ]?(?:1[034]|no\.?|number))?)$
        | [a-z](?:I[dD]|Code)$""",
    re.VERBOSE,
)


def is_placeholder(text: str) -> str:
    """Return SQL for whether the SQL expression `text` stands for no value in any column."""
    return f"(lower({text}) IN ({_PLACEHOLDERS}) OR {text} = 'NaT')"


def drop_placeholders(values: Table, row_name: Callable[[int], str] | None = None) -> None:
    """Delete and count the placeholders in a table that has the columns predicate and text.

    With `row_name`, the table also has the column line, which the summary names.
    """
    work = values.work
    # R writes NA for a missing value, but it is also Namibia and North America.
    with_codes = work.table(
        f"""
        SELECT predicate FROM {values}
        WHERE predicate IN (SELECT predicate FROM {values} WHERE text = 'NA')
          AND text <> 'NA' AND NOT {is_placeholder("text")}
        GROUP BY predicate
        HAVING bool_or(text IN ({_REGIONS}))
            OR bool_and(regexp_full_match(text, '[A-Z]{{2,3}}') AND text <> 'YES')
        """
    )
    dropped = f"""{values} WHERE {is_placeholder("text")}
                  OR (text = 'NA' AND predicate NOT IN (FROM {with_codes}))"""
    line = "line" if row_name else "0"
    ((count, first),) = work.rows(f"SELECT count(*), min(({line}, predicate, text)) FROM {dropped}")
    if count:
        number, predicate, text = first
        place = f" in {row_name(number)}" if row_name else ""
        example = f"{quoted(text)} under {quoted(predicate)}{place}"
        work.report.count("Cells that stand for no value were left out", example, count)
        work.db.execute(f"DELETE FROM {dropped}")


def names_a_code(title: str) -> bool:
    """Return whether a column's title says that its digits are a code, and no quantity.

    >>> [names_a_code(it) for it in ("ISBN-13", "imdbId", "phone number", "paid", "mean")]
    [True, True, True, False, False]
    """
    return bool(_CODE_TITLE.search(title))
