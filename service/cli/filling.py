"""The command that continues a spreadsheet."""

from pathlib import Path
from typing import Annotated

import typer

import suchlike
from suchlike.cli.common import AsJson, Encoding, Graph, show
from suchlike.results.sets import LIKELY


def fill(
    file: Annotated[Path, typer.Argument(help="A CSV or TSV file, or an Excel workbook.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The new file. [default: NAME.filled.EXT]")
    ] = None,
    rows: Annotated[
        int, typer.Option("--rows", "--limit", help="How many names to add to each column.")
    ] = 10,
    header: Annotated[
        bool | None, typer.Option(help="Whether the first row is a header. [default: worked out]")
    ] = None,
    concept: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sense in which to read the examples.")
    ] = None,
    confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Stop at a name with less confidence than this.")
    ] = LIKELY,
    model: Annotated[str, typer.Option(help="The model that ranks.")] = "default",
    encoding: Encoding = "utf-8",
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Continue a spreadsheet's columns from the cells already there, into a new file."""
    with suchlike.connect(graph=graph) as kb:
        filled = kb.fill(
            file,
            output,
            rows=rows,
            header=header,
            concept=concept,
            confidence=confidence,
            model=model,
            encoding=encoding,
        )
        show(filled, as_json)
