"""Which column holds which field, and where the data starts. What is not certain is refused."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import product

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.core.report import Report
from suchlike.loaders.readers.tables.fields import Field, fitting_columns, titled_columns
from suchlike.loaders.readers.tables.numerals import readings
from suchlike.loaders.readers.tables.sheets import (
    TOP_ROWS,
    DataRows,
    OpenSheet,
    header_width,
    open_sheet,
    report_title_rows,
)
from suchlike.loaders.readers.tables.table import (
    Row,
    TableInput,
    cell_text,
    filled,
    listed,
    quoted,
    quoted_row,
)

Positions = dict[Field, int]

SKIPPED = ("-", "_", "")

# Words, but not those that people type in place of a number.
_WORDS = re.compile(
    r"(?!(?:n[./]?a\.?n?|inf\w*|null|none|unknown|tbd|many|few|one|two|ten|.)$)[^\W\d]\D*",
    re.IGNORECASE,
)


def find_fields(
    given: TableInput, fields: Sequence[Field], report: Report
) -> tuple[DataRows, Positions]:
    """A table's rows, and the column of each field that it has. The report says which they are."""
    has_order = bool(given.columns) or given.in_field_order
    is_header = partial(_looks_like_header, fields=fields, has_order=has_order)
    opened = open_sheet(given, is_header, report)
    is_certain = given.hints.header_row is not None or opened.sheet.first_row_is_header
    header_at = opened.header_at
    if given.columns:
        positions, width = _told_positions(given.columns, fields)
        if not is_certain and (header_at is None or _has_data_above(opened, header_at, positions)):
            header_at = None if given.in_field_order else _foreign_header(opened, positions)
    elif header_at is not None:
        positions, width = _titled_positions(opened, header_at, fields), 0
        if not is_certain and _has_data_above(opened, header_at, positions):
            error = opened.header_below_data(header_at)
            order = _as_option(positions, header_width(opened.top.rows[header_at]))
            raise BadFileError(f"{error} If they are data, pass {order}.", **error.details)
    elif given.in_field_order:
        width = max(sum(field.required for field in fields), *map(len, opened.top.rows))
        positions = {field: at for at, field in enumerate(fields[:width])}
        width = len(positions)
    else:
        raise _no_header(opened, fields, 0)

    if header_at is None:
        start = 0 if is_certain or given.in_field_order else _first_wide_row(opened)
        report_title_rows(opened, start, report)
        report.say(
            _without_header(
                opened, start, positions, has_doubt=not is_certain and not given.in_field_order
            )
        )
        # Sorting a file moves its header in among the rows.
        titles = {} if is_certain else {at: field.name for field, at in positions.items()}
    else:
        header, start = opened.top.rows[header_at], header_at + 1
        width = max(width, header_width(header))
        texts = opened.sheet.texts([*header, *[""] * width][:width])
        report_title_rows(opened, header_at, report)
        report.say(_with_header(opened, texts, positions, fields))
        titles = {at: texts[at] for at in positions.values()}
    advice = "Give each column a title, or - in --columns to skip it."
    return DataRows(opened, start, width, titles, positions[fields[0]], advice), positions


def _looks_like_header(row: Row, fields: Sequence[Field], has_order: bool) -> bool:
    """Whether each required field has a title in the row.

    Where the order of the columns is known without a header, "a,b" is more likely a row of data.
    """
    titled = {field: titled_columns(row, field) for field in fields}
    choices = [
        [at for at, title in titled[field].items() if len(title) > 1 or not has_order]
        for field in fields
        if field.required
    ]
    if not any(
        len(set(columns)) == len(columns) for columns in product(*(it[:3] for it in choices))
    ):
        return False
    # "instance,class,12" is data.
    return all(titled.values()) or len(filled(row)) != len(fields) or not any(map(readings, row))


def _titled_positions(opened: OpenSheet, header_at: int, fields: Sequence[Field]) -> Positions:
    header = opened.top.rows[header_at]
    fitting = fitting_columns(header, fields)
    if not all(fitting[field] for field in fields if field.required):
        raise _no_header(opened, fields, header_at)
    positions = {field: columns[0] for field, columns in fitting.items() if columns}
    for field, columns in fitting.items():
        if len(columns) > 1:
            one, other = (f"{at + 1} ({quoted(cell_text(header[at]))})" for at in columns[:2])
            raise opened.sheet.error(
                opened.top.numbers[header_at],
                f"columns {one} and {other} both look like the {field.name}. "
                f"Say which to read, as in {_as_option(positions, header_width(header))}.",
            )
    return positions


def _told_positions(columns: Sequence[str], fields: Sequence[Field]) -> tuple[Positions, int]:
    """The positions that `--columns` gives, and how many columns it lists."""
    names = columns.split(",") if isinstance(columns, str) else columns
    positions: Positions = {}
    advice = (
        f"Name each of {', '.join(field.name for field in fields)} once, and skip others with -."
    )
    for at, name in enumerate(names):
        if name.strip() not in SKIPPED:
            free = (field for field in fields if field not in positions and field.title_in(name))
            if (field := next(free, None)) is None:
                raise InvalidRequestError(
                    f"--columns cannot have {quoted(name)} there. {advice}", parameter="columns"
                )
            positions[field] = at
    for field in fields:
        if field.required and field not in positions:
            raise InvalidRequestError(
                f"--columns lacks {field.name}. {advice}", parameter="columns"
            )
    return positions, len(names)


def _has_data_above(opened: OpenSheet, header_at: int, positions: Positions) -> bool:
    """Whether a row above the header would make an edge if it stood below."""
    above = opened.top.rows[:header_at]
    names = [at for field, at in positions.items() if field.kind == "name"]
    named = [row for row in above if all(_text_at(row, at) for at in names)]
    number_at = next((at for at in positions.values() if at not in names), None)
    if number_at is None or len(named) != 1:
        return bool(named)
    # A title with a comma fills two columns too, but has no number and an empty row below it.
    number = _text_at(named[0], number_at)
    return bool(readings(number) if number else filled(above[-1]))


def _first_wide_row(opened: OpenSheet) -> int:
    return next((at for at, row in enumerate(opened.top.rows) if len(filled(row)) > 1), 0)


def _foreign_header(opened: OpenSheet, positions: Positions) -> int | None:
    """The first row, if it has words above the numbers and no name that the data has too."""
    start = _first_wide_row(opened)
    first, *below = opened.top.rows[start : start + TOP_ROWS]
    cells = {field: _text_at(first, at) for field, at in positions.items()}
    numeric = [field for field in positions if field.kind != "name"]
    if any(readings(cells[field]) for field in numeric) or any(
        _text_at(row, at) == cells[field] for row in below for field, at in positions.items()
    ):
        return None
    for field in numeric:
        if _WORDS.fullmatch(cells[field]) and any(
            readings(_text_at(row, positions[field])) for row in below
        ):
            return start
    if any(len(field.title_in(text) or "") > 1 for field, text in cells.items()):
        number = opened.top.numbers[start]
        raise opened.sheet.error(
            number,
            f"{quoted_row(first)} could be the header or data. "
            f"Pass --header-row {number} if it is the header, or --header-row 0 if there is none.",
        )
    return None


def _text_at(row: Row, at: int) -> str:
    return cell_text(row[at]) if at < len(row) else ""


def _as_option(positions: Positions, width: int) -> str:
    """The `--columns` that gives these positions. After "=", it may start with "-"."""
    names = {at: field.name for field, at in positions.items()}
    order = ",".join(names.get(at, "-") for at in range(width))
    return f"--columns{'=' if order.startswith('-') else ' '}{order}"


def _no_header(opened: OpenSheet, fields: Sequence[Field], header_at: int) -> BadFileError:
    first = max(opened.top.rows[header_at:][:TOP_ROWS], key=lambda row: len(filled(row)))
    names = [field.name for field in fields]
    given = names[: max(len(filled(first)), sum(field.required for field in fields))]
    swapped = [given[1], given[0], *given[2:]]
    return BadFileError(
        f"{opened.sheet.name} has no header that names the columns {', '.join(names)}: it starts "
        f"with {quoted_row(first)}. Add one, or give their order, as in "
        f"--columns {','.join(given)} or --columns {','.join(swapped)}."
    )


def _with_header(
    opened: OpenSheet, titles: list[str], positions: Positions, fields: Sequence[Field]
) -> str:
    used = ", ".join(f"{quoted(titles[at])} as the {field.name}" for field, at in positions.items())
    remark = f"{opened.sheet.name}: read {used}."
    if rest := [title for at, title in enumerate(titles) if title and at not in positions.values()]:
        remark += f" Not read: {listed(rest, most=10)}."
        if lacking := [field.name for field in fields if field not in positions]:
            remark += f" If one is the {lacking[0]}, say so with --columns."
    return remark


def _without_header(opened: OpenSheet, start: int, positions: Positions, has_doubt: bool) -> str:
    used = ", ".join(f"column {at + 1} as the {field.name}" for field, at in positions.items())
    remark = f"{opened.sheet.name}: read {used}."
    first, number = opened.top.rows[start], opened.top.numbers[start]
    has_number = any(
        readings(_text_at(first, at)) for field, at in positions.items() if field.kind != "name"
    )
    if has_doubt and not has_number:
        remark += f" If {quoted_row(first)} is a header and not data, pass --header-row {number}."
    return remark
