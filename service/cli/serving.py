"""The commands that run the service."""

from pathlib import Path
from typing import Annotated

import typer

import suchlike
from suchlike.bars import note
from suchlike.cli.common import AsJson, Graph, show

SAMPLE = Path(suchlike.__file__).parent / "sample"
DEMO_EXAMPLES = ["China", "India", "Brazil"]

Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]


def serve(
    port: Port = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Beyond loopback, set SUCHLIKE_TOKEN.")
    ] = "127.0.0.1",
    public: Annotated[
        bool, typer.Option("--public", help="Serve beyond loopback to anyone, without a token.")
    ] = False,
    workers: Annotated[
        int | None, typer.Option(min=1, help="How many processes answer. [default: by the cores]")
    ] = None,
    graph: Graph = "default",
) -> None:
    """Serve the explorer and the HTTP API."""
    from suchlike.web.serving import serve as run

    run(host=host, port=port, graph=graph, public=public, workers=workers)


def demo(
    port: Port = 8000,
    serving: Annotated[bool, typer.Option("--serve/--no-serve", help="Serve afterwards.")] = True,
    graph: Graph = "demo",
    as_json: AsJson = False,
) -> None:
    """Start Neo4j, load the sample, show an answer, and serve."""
    with suchlike.connect(graph=graph) as kb:
        note(kb.load_isa(SAMPLE / "taxonomy.csv", source="sample-taxonomy").heading())
        note(kb.load_corpus(SAMPLE / "pages.jsonl", source="sample-pages").heading())
        note("The sample was written for this project, and its counts are only illustrative.")
        note(f"$ suchlike suggest {' '.join(DEMO_EXAMPLES)} --graph {graph}")
        show(kb.suggest(DEMO_EXAMPLES), as_json)
    if serving:
        serve(port=port, graph=graph)
