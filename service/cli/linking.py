"""`links`, which with --diff prints a patch."""

import sys
from typing import Annotated

import typer

import suchlike
from suchlike.cli.common import AsJson, Graph, show
from suchlike.terminal import note


def links(
    page: Annotated[
        str | None, typer.Argument(help="One page, by its name or its path. Without it, all.")
    ] = None,
    limit: Annotated[int, typer.Option(help="The most links to give.")] = 50,
    diff: Annotated[
        bool, typer.Option("--diff", help="Print a patch that adds them, for git apply or patch.")
    ] = False,
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    """List links that pages should have, each with its place and its target, the best first."""
    with suchlike.connect(graph=graph) as kb:
        if not diff:
            show(kb.links(page, limit=limit), as_json)
            return
        patch = kb.links_diff(page, limit=limit)
    if as_json:
        show(patch, as_json)
        return
    sys.stdout.buffer.write(bytes(patch))  # as text, the files' own line ends would be changed
    sys.stdout.flush()
    for remark in patch.heading(), *patch.remarks():
        note(remark)
