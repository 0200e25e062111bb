"""The command that serves a model's client."""

from importlib.util import find_spec
from typing import Annotated

import typer

from suchlike.cli.common import Graph
from suchlike.core.errors import UnavailableError
from suchlike.questions.parameters import checked_label


def mcp(
    edits: Annotated[
        bool, typer.Option("--edits", help="Also offer the edits and the saved lists.")
    ] = False,
    graph: Graph = "default",
) -> None:
    """Offer the questions as MCP tools, over standard input and output."""
    if not find_spec("mcp"):
        raise UnavailableError('This needs the MCP library: pip install "mcp>=2,<3"')
    from suchlike.mcp_server import Tools, serve

    serve(Tools(checked_label(graph, "graph"), edits=edits))
