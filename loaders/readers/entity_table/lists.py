"""Cells that hold several values, as "Drama|Crime" does."""

import ast
import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from statistics import median

from suchlike.core.workspace import Table

SEPARATORS = ("|", ";", "\n", ",")  # the least likely inside a value first
LAST_RESORTS = (" / ", "/", "、", "·")
ITEM_WORDS = 4

_BRACKETED = r"\[.*\]|\{.*\}"
_QUOTED = re.compile(r"""(?<!\w)(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')""")
# The comma in "Robert Downey, Jr." starts no item.
_WITH_SUFFIXES_JOINED = r"regexp_replace(text, ', *((?:Jr|Sr|Inc|Ltd)\.?) *(,|$)', ' \1\2', 'g')"
_MALFORMED = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)


def split_cells(cells: Table, separator: str | None) -> tuple[Table, str]:
    """Return a table (entity, line, predicate, text) of the items, and how they were split.

    A column has one separator, which is worked out unless it is given.
    """
    work = cells.work
    is_bracketed = f"regexp_full_match(text, '{_BRACKETED}', 's')"
    if 2 * work.value(f"SELECT count_if({is_bracketed}) FROM {cells}") > len(cells):
        unpacked = work.mapped(f"SELECT text FROM {cells}", lambda it: "\n".join(list_items(it)))
        cells = work.view(
            f"""SELECT entity, line, predicate, mapped AS text
            FROM {cells} JOIN {unpacked} USING (text)"""
        )
        separator = "\n"
        how = "as lists"
    elif separator:
        how = "as lists"
    else:
        marks = (*SEPARATORS, *LAST_RESORTS)
        counts = ", ".join(f"count_if(contains(text, ${at}))" for at in range(1, len(marks) + 1))
        (found,) = work.db.execute(f"SELECT {counts} FROM {cells}", marks).fetchall()
        separator = _separator(dict(zip(marks, found, strict=True)))
        how = f"at {json.dumps(separator, ensure_ascii=False)}" if separator else "nowhere"
    if separator == ",":
        cells = work.view(f"SELECT * REPLACE ({_WITH_SUFFIXES_JOINED} AS text) FROM {cells}")
    items = work.table(
        f"""SELECT entity, line, predicate, trim(item) AS text
        FROM (SELECT *, unnest(string_split(text, $mark)) AS item FROM {cells})
        WHERE trim(item) <> ''""",
        {"mark": separator or "\n"},
    )
    return items, how


def _separator(cells_with: dict[str, int]) -> str | None:
    """The first that is in many cells. A few stray semicolons do not outdo the commas."""
    most = max(cells_with[mark] for mark in SEPARATORS)
    if not most:
        return next((mark for mark in LAST_RESORTS if cells_with.get(mark)), None)
    return next(mark for mark in SEPARATORS if 4 * cells_with[mark] >= most)


def list_items(text: str) -> list[str]:
    """The items of a list as a program prints it. Of an object, that is its name.

    >>> list_items("['Drama' \\"Children's\\"]"), list_items("{a,b}"), list_items("[]")
    (['Drama', "Children's"], ['a', 'b'], [])
    >>> list_items('[{"id": 18, "name": "Drama"}]')
    ['Drama']
    """
    if not re.fullmatch(_BRACKETED, text, re.DOTALL):
        return [text]
    # Python would read NumPy's ['a' 'b'] as ['ab'], so it is asked only about objects.
    for parse in (json.loads, ast.literal_eval) if "': " in text else (json.loads,):
        with suppress(*_MALFORMED):
            found = parse(text)
            items = found if isinstance(found, list) else [found]
            names = (it.get("name", it) if isinstance(it, dict) else it for it in items)
            return [_storable(str(name)) for name in names if name is not None]
    if text[1] in "'\"" and "'" in text:
        with suppress(*_MALFORMED):
            return [_storable(ast.literal_eval(it)) for it in _QUOTED.findall(text)]
    return [item.strip(' "') for item in text[1:-1].split(",")]


def _storable(text: str) -> str:
    """An escape may stand for half of a character."""
    return text.encode(errors="replace").decode()


def look_like_lists(sample: Sequence[str]) -> bool:
    """Whether different cells of a column are often made of short parts that recur.

    >>> look_like_lists(["Drama|Crime", "Crime"]), look_like_lists(["Lee, Ang", "Scott, Ridley"])
    (True, False)
    """
    if 2 * sum(text.startswith(("['", '["', "[{")) for text in sample) > len(sample):
        return True
    separator = _separator({mark: sum(mark in text for text in sample) for mark in SEPARATORS})
    if not separator or 5 * sum(separator in text for text in sample) < len(sample):
        return False
    parts = Counter(part.strip() for text in sample for part in text.split(separator))
    are_short = median(len(part.split()) for part in parts) <= ITEM_WORDS
    return are_short and (max(parts.values()) > 1 or parts.total() > 2 * len(sample))
