"""`related`, which with --all makes every list, and with --write puts them into Neo4j."""

import inspect
import json
import sys
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

import suchlike
from suchlike.cli.asking import command_for
from suchlike.cli.common import AsJson, Graph, show
from suchlike.core.errors import InvalidRequestError
from suchlike.knowledge_base import QUESTIONS
from suchlike.results import AllRelated

All = Annotated[
    bool,
    typer.Option("--all", help="Print the list of every page, row or node: as CSV, or as JSON."),
]
Source = Annotated[str | None, typer.Option(help="With --all: only this source's lists.")]
Write = Annotated[
    str | None,
    typer.Option(
        metavar="RELATIONSHIP",
        help="With --all: write the lists into the Neo4j database that the source is from.",
    ),
]

_ask = command_for(QUESTIONS["related"])
_ASKED = inspect.signature(_ask).parameters
_ALSO_FOR_ALL = ("type", "by", "ignore", "unlinked", "limit", "graph", "as_json")


def _as_asked(name: str) -> Any:
    """The spelling and the help that a parameter has from the question's definition."""
    return get_args(_ASKED[name].annotation)[1]


def related(
    entities: Annotated[list[str] | None, _as_asked("entities")] = None,
    every: All = False,
    source: Source = None,
    write: Write = None,
    text: Annotated[str | None, _as_asked("text")] = None,
    type: Annotated[str | None, _as_asked("type")] = None,
    within: Annotated[list[str] | None, _as_asked("within")] = None,
    within_file: Annotated[Path | None, _as_asked("within_file")] = None,
    by: Annotated[list[str] | None, _as_asked("by")] = None,
    ignore: Annotated[list[str] | None, _as_asked("ignore")] = None,
    unlinked: Annotated[bool, _as_asked("unlinked")] = False,
    limit: Annotated[int, _as_asked("limit")] = _ASKED["limit"].default,
    measure: Annotated[str, _as_asked("measure")] = _ASKED["measure"].default,
    cells: Annotated[bool, _as_asked("cells")] = False,
    graph: Graph = "default",
    as_json: AsJson = False,
) -> None:
    given = {name: value for name, value in locals().items() if name in _ASKED}
    if not every:
        for name, value in ("source", source), ("write", write):
            if value is not None:
                raise InvalidRequestError(f"Give --{name} with --all.", parameter=name)
        if not (entities or text):
            raise InvalidRequestError(
                "Name an entity, give a --text that is not empty, or give --all.",
                parameter="entities",
            )
        _ask(**given)
        return
    for name, value in given.items():
        if name not in _ALSO_FOR_ALL and value and value != _ASKED[name].default:
            shown = "a name" if name == "entities" else f"--{name.replace('_', '-')}"
            raise InvalidRequestError(f"--all cannot be given with {shown}.", parameter=name)
    options: dict[str, Any] = {
        "limit": limit,
        "type": type,
        "source": source,
        "by": by or (),
        "ignore": ignore or (),
    }
    with suchlike.connect(graph=graph) as kb:
        if write is not None:
            show(kb.write_related(write, **options), as_json)
            return
        lists = kb.related_all(unlinked=unlinked, **options)
    if as_json:
        _write_json(lists)
    else:
        lists.write_csv(sys.stdout)


related.__doc__ = _ask.__doc__


def _write_json(lists: AllRelated) -> None:
    """A line for each page, which is quick to write and easy to compare."""
    lines = ",\n".join(json.dumps(page.to_dict()) for page in lists)
    print(f'{{"results": [\n{lines}\n]}}')
