"""The `suchlike` command."""

import io
import shlex
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from suchlike.cli import (
    agents,
    database,
    demo,
    editing,
    evaluating,
    filling,
    linking,
    loading,
    relating,
    serving,
    sources,
)
from suchlike.cli.asking import command_for
from suchlike.cli.common import group, report
from suchlike.core.errors import InvalidRequestError, SuchlikeError
from suchlike.knowledge_base import QUESTIONS
from suchlike.terminal import note

# These do more on the command line than their questions do.
_OWN_COMMANDS: dict[str, Callable[..., None]] = {
    "related": relating.related,
    "links": linking.links,
}

app = group("Complete a set from examples and find related entities, with reasons, on Neo4j.")
app.command()(demo.demo)
app.command("suggest")(command_for(QUESTIONS["suggest"], extended=QUESTIONS["gazetteer"]))
for question in QUESTIONS.values():
    if question.name not in ("suggest", "gazetteer", "edits"):
        app.command(question.name)(_OWN_COMMANDS.get(question.name) or command_for(question))
for command in filling.fill, sources.drop, sources.export, serving.serve, agents.mcp:
    app.command()(command)
app.add_typer(loading.load, name="load")
app.add_typer(evaluating.evaluate, name="eval")
app.add_typer(editing.edit, name="edit")
for index_command in editing.check, editing.reindex:
    database.db.command()(index_command)
app.add_typer(database.db, name="db")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("suchlike"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    try:
        app()
    except SuchlikeError as error:
        report({"error": error.to_dict()}, "", as_json="--json" in sys.argv)
        note(error.message)
        _offer_commands(error)
        sys.exit(2 if isinstance(error, InvalidRequestError) else 1)


def _offer_commands(error: SuchlikeError) -> None:
    """Print the two commands that settle which source a load means."""
    if any("://" in it for it in sys.argv):  # an address may hold a password
        return
    for choice in "to_replace", "to_keep_both":
        if name := error.details.get(choice):
            words = ["suchlike", *sys.argv[1:]]
            end = words.index("--") if "--" in words else len(words)
            words.insert(end, f"--source={name}")
            note(f"  {shlex.join(words)}  # {choice.replace('_', ' ')}")
