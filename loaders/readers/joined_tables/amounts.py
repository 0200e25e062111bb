"""How often, and in what quantity, the rows of a table state each fact."""

import numpy as np

from suchlike.core.workspace import Table
from suchlike.loaders.readers.tables.field_columns import LARGEST_NUMBER
from suchlike.loaders.readers.tables.numerals import DecimalEvidence, readings
from suchlike.loaders.readers.tables.table import Sheet, quoted


def quantities_by_line(
    cells: Table, sheet: Sheet, title: str, decimal: str | None, is_strict: bool
) -> Table:
    """A table (line, quantity) from one (line, text). With `is_strict`, other text is refused."""
    work = cells.work
    mark = DecimalEvidence(sheet, quoted(title), decimal, is_count=False)
    both = work.empty("text VARCHAR, with_point DOUBLE, with_comma DOUBLE")
    distinct = f"""SELECT text, min(line) AS line, count(*) AS uses FROM {cells} WHERE text <> ''
                   GROUP BY text ORDER BY line"""
    for batch in work.batches(distinct):
        numbers = []
        for text, line, uses in zip(*(column.tolist() for column in batch.values()), strict=True):
            values = {key: it for key, it in readings(text).items() if abs(it) <= LARGEST_NUMBER}
            if cause := mark.see(line, text, values) if values else "is not a number.":
                if is_strict:
                    raise sheet.error(line, f"the count {quoted(text)} {cause}")
                example = f"{quoted(text)} in {sheet.place(line)}"
                work.report.count("Quantities that are no numbers were left out", example, uses)
            numbers.append((values.get(".", np.nan), values.get(",", np.nan)))
        with_point, with_comma = np.array(numbers).T.copy()
        both.append(text=batch["text"], with_point=with_point, with_comma=with_comma)
    number = "with_point" if mark.decide() == "." else "with_comma"
    return work.view(
        f"""SELECT line, {number} AS quantity FROM {cells} JOIN {both} USING (text)
        WHERE isfinite({number})"""
    )


def add_amounts(amounts: Table, pairs: Table, predicate: str, quantities: Table | None) -> None:
    """Add the facts of a table (line, entity, other) to one with `AMOUNT_COLUMNS`."""
    by_line = quantities or "(SELECT NULL::INTEGER AS line, NULL::DOUBLE AS quantity)"
    amounts.insert(
        f"""SELECT entity, other, $predicate, count(*), sum(quantity)
        FROM {pairs} LEFT JOIN {by_line} USING (line)
        WHERE entity <> other GROUP BY entity, other ORDER BY entity, other""",
        {"predicate": predicate},
    )
