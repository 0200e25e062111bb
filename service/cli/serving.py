"""The commands that run the service."""

from typing import Annotated

import typer

from suchlike.cli.common import Graph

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
