"""The command that shows the product on its sample."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

import suchlike
from suchlike.cli.common import AsJson, Graph, show
from suchlike.cli.serving import Port, serve
from suchlike.terminal import note

SAMPLE = Path(suchlike.__file__).parent / "sample"
SHOWN = 5
EXAMPLES = {
    "A set from a taxonomy": ["China", "India", "Brazil"],
    "A set from plain text": ["linen", "tweed", "velvet"],
    "More like these, from a table": ["Goodfellas", "Casino"],
    "Look-alike customers, by what they ordered": ["Ada Okafor"],
}


def demo(
    port: Port = 8000,
    serving: Annotated[bool, typer.Option("--serve/--no-serve", help="Serve afterwards.")] = True,
    graph: Graph = "demo",
    as_json: AsJson = False,
) -> None:
    """Start Neo4j, load the sample, show some answers, and serve."""
    with suchlike.connect(graph=graph) as kb:
        note(kb.load_isa(SAMPLE / "taxonomy.csv", source="sample-taxonomy").heading())
        note(kb.load_corpus(SAMPLE / "pages.jsonl", source="sample-pages", terms=False).heading())
        note(kb.load_corpus(SAMPLE / "daybook.txt", source="sample-text").heading())
        films = kb.load_table(
            SAMPLE / "films.csv", name="title", split=["cast", "genres"], source="sample-table"
        )
        note(films.heading())
        note(kb.load_tables(SAMPLE / "shop", source="sample-shop").heading())
        note("The sample was written for this project, and its counts are only illustrative.")
        for title, examples in EXAMPLES.items():
            note("")
            note(f"{title}:")
            note(f"$ {shlex.join(['suchlike', 'suggest', *examples, '--graph', graph])}")
            show(kb.suggest(examples, limit=SHOWN), as_json)
            if as_json:
                break  # the output is one JSON document
    if serving:
        serve(port=port, graph=graph)
