"""The commands that measure quality."""

from pathlib import Path
from typing import Annotated, get_args

import typer

import suchlike
from suchlike.cli.common import (
    AsJson,
    Columns,
    DecimalMark,
    Encoding,
    Graph,
    HeaderRow,
    SheetName,
    group,
    show,
    split_columns,
)
from suchlike.core.report import Report
from suchlike.ranking.models import MODELS
from suchlike.scoring.measures import MeasureName
from suchlike.terminal import note

evaluate = group("Measure models and measures against gold data.")


@evaluate.command()
def lists(
    file: Annotated[Path, typer.Argument(help="Queries or lists, as JSON Lines or a table.")],
    model: Annotated[
        list[str] | None,
        typer.Option(help="Repeatable. The others are tested against the first. [default: all]"),
    ] = None,
    limit: Annotated[int, typer.Option(help="How many answers count.")] = 50,
    k: Annotated[int, typer.Option(min=1, help="The k of precision at k.")] = 10,
    examples: Annotated[int, typer.Option(min=1, help="How many to draw from a list.")] = 2,
    share: Annotated[
        float | None, typer.Option(min=0.001, max=0.999, help="Draw this share of a list instead.")
    ] = None,
    queries: Annotated[int, typer.Option(min=1, help="How many to make from each list.")] = 4,
    seed: Annotated[int, typer.Option(min=0, help="The seed of every draw.")] = 0,
    columns: Columns = None,
    sheet: SheetName = None,
    header_row: HeaderRow = None,
    encoding: Encoding = "utf-8",
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Measure how well models complete sets."""
    from suchlike.evaluation.gold import Sampling, read_queries
    from suchlike.evaluation.lists import evaluate_lists
    from suchlike.loaders.readers.tables import Hints

    sampling, report = Sampling(examples, share, queries, seed), Report()
    gold = read_queries(
        file, sampling, encoding, split_columns(columns), Hints(header_row, sheet), report
    )
    for remark in report.lines():
        note(remark)
    with suchlike.connect(graph=graph) as kb:
        show(evaluate_lists(kb, gold, model or list(MODELS), limit=limit, k=k, seed=seed), as_json)


@evaluate.command()
def pairs(
    file: Annotated[Path, typer.Argument(help="A table of a, b and score, or KORE's format.")],
    measure: Annotated[list[str] | None, typer.Option(help="Repeatable. [default: all]")] = None,
    columns: Columns = None,
    sheet: SheetName = None,
    header_row: HeaderRow = None,
    decimal: DecimalMark = None,
    encoding: Encoding = "utf-8",
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Measure how well relatedness agrees with people's ratings."""
    from suchlike.evaluation.gold import read_pairs
    from suchlike.evaluation.pairs import evaluate_pairs
    from suchlike.loaders.readers.tables import Hints

    known = list(get_args(MeasureName))
    if not set(measure or ()) <= set(known):
        raise suchlike.InvalidRequestError(
            f"The measures are: {', '.join(known)}.", parameter="measure"
        )
    report = Report()
    gold = read_pairs(
        file, split_columns(columns), encoding, Hints(header_row, sheet, decimal), report
    )
    for remark in report.lines():
        note(remark)
    with suchlike.connect(graph=graph) as kb:
        has_corpus = any(source.kind == "corpus" for source in kb.sources())
        measures = measure or (known if has_corpus else ["default"])
        show(kb.database.read(graph, lambda it: evaluate_pairs(it, gold, measures)), as_json)
