"""How results read as plain data, as text and in a notebook."""

import dataclasses
import html
from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar, overload

from suchlike.core.english import singular_phrase

Item = TypeVar("Item")

# A name must not be able to move the cursor or recolour the terminal.
_CONTROL_CHARACTERS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


def printable(text: str) -> str:
    return text.translate(_CONTROL_CHARACTERS)


def plain(value: Any) -> Any:
    """Results as dicts and lists."""
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return {name: plain(getattr(value, name)) for name in value.__dataclass_fields__}
    return value


def cell(value: Any) -> str:
    """One value of a table.

    >>> cell(0.123456), cell(1200), cell(["a", "b"]), cell(None)
    ('0.1235', '1,200', 'a, b', '')
    """
    if isinstance(value, list):
        return ", ".join(map(cell, value))
    if isinstance(value, dict):
        return ", ".join(
            f"{cell(item)} {singular_phrase(name) if item == 1 else name}"
            for name, item in value.items()
        )
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    if type(value) is int:
        return f"{value:,}"
    return "" if value is None else printable(str(value))


@dataclasses.dataclass
class PlainData:
    """A result, or a part of one."""

    def to_dict(self) -> dict[str, Any]:
        """The same data as the HTTP API and `--json` give."""
        return dict(plain(self))


class Shown(PlainData):
    """A whole answer, which prints as tables."""

    def tables(self) -> list[list[dict[str, Any]]]:
        raise NotImplementedError

    def heading(self) -> str:
        """A line of the answer that comes before its tables."""
        return ""

    def remarks(self) -> list[str]:
        """What the asker should know beside the answer."""
        return []

    def text(self) -> str:
        parts = [printable(self.heading()), *(_text_table(rows) for rows in self.tables() if rows)]
        return "\n\n".join(filter(None, parts))

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.text(), *map(printable, self.remarks())]))

    def _repr_html_(self) -> str:
        heading, *remarks = (
            f"<p>{html.escape(line)}</p>" if line else ""
            for line in [self.heading(), *self.remarks()]
        )
        return "".join([heading, *(_html_table(rows) for rows in self.tables() if rows), *remarks])


@dataclasses.dataclass(repr=False)
class Results(Shown, Generic[Item]):
    """A list in rank order. A subclass declares `results` again, for pydantic to see its type."""

    results: list[Item]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        return self.results[index]

    def to_dicts(self) -> list[dict[str, Any]]:
        return list(plain(self.results))

    def to_dataframe(self) -> Any:
        """A pandas DataFrame with one row for each result. Needs the `pandas` extra."""
        import pandas

        return pandas.DataFrame(self.to_dicts())

    def tables(self) -> list[list[dict[str, Any]]]:
        return [self.to_dicts()]


def _cells(rows: Sequence[dict[str, Any]]) -> tuple[list[str], list[list[str]]]:
    """The header and body of a table, less its empty columns."""
    columns = {name: [cell(row[name]) for row in rows] for name in rows[0]}
    filled = {name: cells for name, cells in columns.items() if any(cells)}
    return list(filled), [list(line) for line in zip(*filled.values(), strict=True)]


def _text_table(rows: Sequence[dict[str, Any]]) -> str:
    from rich.cells import cell_len

    header, body = _cells(rows)
    widths = [max(map(cell_len, column)) for column in zip(header, *body, strict=True)]
    rule = ["-" * len(name) for name in header]
    return "\n".join(
        "".join(
            text + " " * (width + 2 - cell_len(text))
            for text, width in zip(line, widths, strict=True)
        ).rstrip()
        for line in [header, rule, *body]
    )


def _html_table(rows: Sequence[dict[str, Any]]) -> str:
    def line(tag: str, cells: list[str]) -> str:
        opening = f'<{tag} style="text-align: left">'
        return f"<tr>{''.join(f'{opening}{html.escape(text)}</{tag}>' for text in cells)}</tr>"

    header, body = _cells(rows)
    return f"<table>{line('th', header)}{''.join(line('td', cells) for cells in body)}</table>"
