"""The commands that correct a graph, and those that look after its index."""

import typer

import suchlike
from suchlike.cli.asking import command_for
from suchlike.cli.common import AsJson, Graph, group, show
from suchlike.knowledge_base import QUESTIONS, WRITES

edit = group("Correct a graph. An edit outlasts the reload of any source.")
for name, question in WRITES.items():
    if name.startswith("edit_"):
        edit.command(name.removeprefix("edit_"))(command_for(question))
edit.command("apply-list")(command_for(WRITES["lists_apply"]))
edit.command("list")(command_for(QUESTIONS["edits"]))


def check(graph: Graph = "default", as_json: AsJson = False) -> None:
    """Compare a graph's index with its real nodes and relationships."""
    with suchlike.connect(graph=graph) as kb:
        show(checked := kb.check(), as_json)
    raise typer.Exit(0 if checked.agrees else 1)


def reindex(graph: Graph = "default", as_json: AsJson = False) -> None:
    """Rebuild a graph's index from its real nodes and relationships."""
    with suchlike.connect(graph=graph) as kb:
        show(rebuilt := kb.reindex(), as_json)
    raise typer.Exit(1 if rebuilt.load_again else 0)
