"""The options that commands share, and how they print."""

import json
from typing import Annotated, Any

import typer

from suchlike.display import Shown
from suchlike.terminal import note

Graph = Annotated[str, typer.Option("--graph", metavar="NAME", help="The graph to use.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, as the HTTP API gives it.")]
Encoding = Annotated[str, typer.Option(help="The text encoding, if no byte-order mark gives it.")]
Columns = Annotated[
    str | None, typer.Option(help="What each column holds, with commas between; - skips one.")
]
SheetName = Annotated[
    str | None, typer.Option(metavar="NAME", help="The workbook's sheet to read.")
]
HeaderRow = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="The row of the header, or 0 for none.")
]
DecimalMark = Annotated[
    str | None, typer.Option(metavar="MARK", help='"." or ",", where the numbers do not show it.')
]


def split_columns(columns: str | None) -> list[str] | None:
    return None if columns is None else columns.split(",")


def group(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def report(data: dict[str, Any], text: str, as_json: bool) -> None:
    if shown := json.dumps(data, indent=2) if as_json else text:
        print(shown, flush=True)


def show(answer: Shown, as_json: bool) -> None:
    """The answer goes to standard output, and remarks on it to standard error."""
    report(answer.to_dict() if as_json else {}, "" if as_json else answer.text(), as_json)
    for remark in answer.remarks():
        note(remark)
