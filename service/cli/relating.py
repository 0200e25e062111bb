"""`related`, which with --all writes every page's list."""

import inspect
import json
import sys
from inspect import Parameter
from typing import Annotated, Any

import typer

import suchlike
from suchlike.cli.asking import command_for
from suchlike.core.errors import InvalidRequestError
from suchlike.knowledge_base import QUESTIONS
from suchlike.results import AllRelated

All = Annotated[
    bool, typer.Option("--all", help="Write every page's list: as CSV, or with --json as JSON.")
]
Source = Annotated[str | None, typer.Option(help="With --all: only this source's pages or rows.")]
Entities = Annotated[
    list[str] | None,
    typer.Argument(help="One entity, or several to which the results should all be related."),
]

_for_some = command_for(QUESTIONS["related"])
_FOR_ALL = {"graph", "as_json", "limit", "unlinked"}


def related(every_page: bool, source: str | None, **given: Any) -> None:
    if not every_page:
        if source is not None or not given["entities"]:
            wanted = "Give --source with --all." if source else "Name an entity, or give --all."
            raise InvalidRequestError(wanted, parameter="entities")
        _for_some(**given)
        return
    for name in given.keys() - _FOR_ALL:
        if given[name] and (name, given[name]) != ("measure", "default"):
            shown = "a name" if name == "entities" else f"--{name.replace('_', '-')}"
            raise InvalidRequestError(f"--all cannot be given with {shown}.", parameter=name)
    with suchlike.connect(graph=given["graph"]) as kb:
        lists = kb.related_all(limit=given["limit"], unlinked=given["unlinked"], source=source)
    if given["as_json"]:
        _write_json(lists)
    else:
        lists.write_csv(sys.stdout)


def _write_json(lists: AllRelated) -> None:
    """A line for each page, which is quick to write and easy to compare."""
    lines = ",\n".join(json.dumps(page.to_dict()) for page in lists)
    print(f'{{"results": [\n{lines}\n]}}')


def _parameters() -> list[Parameter]:
    entities, *options = inspect.signature(_for_some).parameters.values()
    return [
        entities.replace(annotation=Entities, default=None),
        Parameter("every_page", Parameter.KEYWORD_ONLY, annotation=All, default=False),
        Parameter("source", Parameter.KEYWORD_ONLY, annotation=Source, default=None),
        *options,
    ]


related.__signature__ = inspect.Signature(_parameters())  # type: ignore[attr-defined]
related.__annotations__ = {parameter.name: parameter.annotation for parameter in _parameters()}
related.__doc__ = _for_some.__doc__
