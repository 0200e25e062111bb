"""The `load` commands."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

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
    report,
    show,
    split_columns,
)
from suchlike.core.errors import SuchlikeError
from suchlike.results import Loaded
from suchlike.terminal import note

load = group("Load a source into a graph. Loading the same file again replaces it.")

File = Annotated[str, typer.Argument(help="A table, as a path, a URL, or - for standard input.")]
Files = Annotated[list[str], typer.Argument(help="Paths or URLs.")]
Source = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The source to add or replace. [default: the file's name]"),
]
Meaning = Annotated[
    bool | None,
    typer.Option(
        help="Use a sentence model for texts and names. [default: for short English texts]"
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Build on this Dask cluster.")
]


@load.command()
def isa(
    file: File,
    columns: Columns = None,
    sheet: SheetName = None,
    header_row: HeaderRow = None,
    decimal: DecimalMark = None,
    meaning: Meaning = None,
    source: Source = None,
    encoding: Encoding = "utf-8",
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Load isA edges: the columns entity, concept and, optionally, count."""
    layout: dict[str, Any] = {"sheet": sheet, "header_row": header_row, "decimal": decimal}
    with suchlike.connect(graph=graph) as kb:
        loaded = kb.load_isa(
            file,
            columns=split_columns(columns),
            meaning=meaning,
            source=source,
            encoding=encoding,
            **layout,
        )
        show(loaded, as_json)


@load.command()
def related(
    file: File,
    columns: Columns = None,
    sheet: SheetName = None,
    header_row: HeaderRow = None,
    decimal: DecimalMark = None,
    source: Source = None,
    encoding: Encoding = "utf-8",
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Load weighted edges made elsewhere: the columns source, target and weight."""
    layout: dict[str, Any] = {"sheet": sheet, "header_row": header_row, "decimal": decimal}
    with suchlike.connect(graph=graph) as kb:
        loaded = kb.load_related(
            file, columns=split_columns(columns), source=source, encoding=encoding, **layout
        )
        show(loaded, as_json)


def _columns_option(help: str) -> Any:
    return typer.Option(metavar="COLUMNS", help=f"{help}, with commas between. Repeatable.")


@load.command()
def table(
    file: File,
    name: Annotated[str, typer.Option(metavar="COLUMN", help="The column that names each row.")],
    id: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column that tells rows apart.")
    ] = None,
    split: Annotated[list[str] | None, _columns_option("Columns whose cells are lists")] = None,
    text: Annotated[list[str] | None, _columns_option("Columns whose words count")] = None,
    ignore: Annotated[list[str] | None, _columns_option("Columns to leave out")] = None,
    sheet: SheetName = None,
    header_row: HeaderRow = None,
    decimal: DecimalMark = None,
    vector: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column of your own vectors.")
    ] = None,
    scheduler: Scheduler = None,
    meaning: Meaning = None,
    source: Source = None,
    encoding: Encoding = "utf-8",
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Load a table in which each row is an entity, and its other cells are attributes."""
    with suchlike.connect(graph=graph) as kb:
        loaded = kb.load_table(
            file,
            name,
            id=id,
            split=",".join(split or ()),
            text=",".join(text or ()),
            ignore=",".join(ignore or ()),
            sheet=sheet,
            header_row=header_row,
            decimal=decimal,
            vector=vector,
            scheduler=scheduler,
            meaning=meaning,
            source=source,
            encoding=encoding,
        )
        show(loaded, as_json)


def _table_columns_option(help: str) -> Any:
    return typer.Option(metavar="TABLE.COLUMN", help=f"{help}. Repeatable.")


@load.command()
def tables(
    paths: Annotated[
        list[str], typer.Argument(help="Tables, a folder, a workbook, or a SQLite or DuckDB file.")
    ],
    ref: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TABLE.COLUMN=TABLE.COLUMN", help="A column and the key it holds. Repeatable."
        ),
    ] = None,
    name: Annotated[list[str] | None, _table_columns_option("What names a table's rows")] = None,
    split: Annotated[list[str] | None, _table_columns_option("A column of lists")] = None,
    text: Annotated[list[str] | None, _table_columns_option("A column whose words count")] = None,
    ignore: Annotated[list[str] | None, _table_columns_option("A column to leave out")] = None,
    decimal: DecimalMark = None,
    meaning: Meaning = None,
    source: Source = None,
    encoding: Encoding = "utf-8",
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Load several tables as one source, joined by their keys."""
    chosen: dict[str, Any] = {
        "ref": ref,
        "name": name,
        "split": split,
        "text": text,
        "ignore": ignore,
    }
    with suchlike.connect(graph=graph) as kb:
        loaded = kb.load_tables(
            *paths, decimal=decimal, meaning=meaning, source=source, encoding=encoding, **chosen
        )
        show(loaded, as_json)


@load.command()
def facts(
    file: File,
    subject: Annotated[str, typer.Option(metavar="COLUMN", help="One end, such as the viewer.")],
    object: Annotated[str, typer.Option(metavar="COLUMN", help="The other, such as the film.")],
    count: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="How often, or how much.")
    ] = None,
    sheet: SheetName = None,
    header_row: HeaderRow = None,
    decimal: DecimalMark = None,
    source: Source = None,
    encoding: Encoding = "utf-8",
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Load one long table whose rows each join two things, such as purchases or ratings."""
    layout: dict[str, Any] = {"sheet": sheet, "header_row": header_row, "decimal": decimal}
    with suchlike.connect(graph=graph) as kb:
        loaded = kb.load_facts(
            file, subject, object, count=count, source=source, encoding=encoding, **layout
        )
        show(loaded, as_json)


@load.command()
def corpus(
    paths: Files,
    text: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column or key that has the text.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column or key that has the titles.")
    ] = None,
    sheet: SheetName = None,
    header_row: HeaderRow = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="GLOB", help="Leave out these files. Repeatable.")
    ] = None,
    namespace: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also load this namespace of a wiki. Repeatable."),
    ] = None,
    no_terms: Annotated[
        bool,
        typer.Option("--no-terms", help="Do not make entities of the text's names and phrases."),
    ] = False,
    vocabulary: Annotated[
        str | None, typer.Option(metavar="FILE", help="More terms to find, one on each line.")
    ] = None,
    meaning: Meaning = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Load again whenever the files change, until Ctrl-C.")
    ] = False,
    scheduler: Scheduler = None,
    source: Source = None,
    encoding: Encoding = "utf-8",
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Load text, Markdown, HTML, PDF, Word, a table's column, JSON Lines or a MediaWiki dump."""
    options: dict[str, Any] = {
        "text": text,
        "title": title,
        "sheet": sheet,
        "header_row": header_row,
        "exclude": exclude or (),
        "namespaces": namespace or (),
        "terms": not no_terms,
        "vocabulary": vocabulary,
        "meaning": meaning,
        "source": source,
        "encoding": encoding,
        "scheduler": scheduler,
    }
    with suchlike.connect(graph=graph) as kb:
        if watch:
            _show_loads(kb.watch_corpus(*paths, **options), as_json)
        else:
            show(kb.load_corpus(*paths, **options), as_json)


def _show_loads(loads: Iterator[Loaded | SuchlikeError], as_json: bool) -> None:
    """Show each load, without the remarks that the one before had too, whatever their counts."""
    shown: dict[str, str] = {}
    for load in loads:
        if isinstance(load, Loaded):
            report(load.to_dict(), load.text(), as_json)
        remarks = load.notes if isinstance(load, Loaded) else [load.message]
        by_wording = {re.sub(r"[\d,]", "", remark): remark for remark in remarks}
        for wording, remark in by_wording.items():
            if wording not in shown:
                note(remark)
        shown = by_wording


@load.command()
def rdf(
    files: Files,
    meaning: Meaning = None,
    source: Source = None,
    encoding: Encoding = "utf-8",
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Load an ontology, a thesaurus or facts from N-Triples, Turtle, RDF/XML or OBO."""
    with suchlike.connect(graph=graph) as kb:
        show(kb.load_rdf(*files, meaning=meaning, source=source, encoding=encoding), as_json)


@load.command()
def neo4j(
    uri: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="URI",
            help="Another Neo4j, with NEO4J_FROM_PASSWORD. [default: this one]",
        ),
    ] = None,
    label: Annotated[
        list[str] | None, typer.Option(help="Only nodes with this label. It may be repeated.")
    ] = None,
    query: Annotated[
        str | None,
        typer.Option(metavar="CYPHER", help="Only the nodes, relationships or paths it returns."),
    ] = None,
    id: Annotated[
        list[str] | None,
        typer.Option(metavar="PROPERTY", help="The key by which nodes are known. Repeatable."),
    ] = None,
    vector: Annotated[
        str | None, typer.Option(metavar="PROPERTY", help="The property of your own vectors.")
    ] = None,
    meaning: Meaning = None,
    source: Source = None,
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Load your own nodes and relationships, without changing them."""
    with suchlike.connect(graph=graph) as kb:
        show(
            kb.load_neo4j(
                uri, label=label, query=query, id=id, vector=vector, meaning=meaning, source=source
            ),
            as_json,
        )


@load.command()
def starter(
    name: Annotated[str, typer.Argument(help="wordnet, or hearst (non-commercial use only).")],
    path: Annotated[str | None, typer.Argument(help="Your own copy, to download nothing.")] = None,
    meaning: Meaning = None,
    source: Source = None,
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Download a public taxonomy and load it."""
    with suchlike.connect(graph=graph) as kb:
        show(kb.load_starter(name, path, meaning=meaning, source=source), as_json)


@load.command()
def lists(
    file: Annotated[Path, typer.Argument(help="The .lists.json file of an export.")],
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """Load the saved lists that `export` wrote, after its sources."""
    with suchlike.connect(graph=graph) as kb:
        show(kb.load_lists(file), as_json)
