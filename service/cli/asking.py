"""A command for each question, made from its definition."""

import sys
from collections.abc import Callable
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any, get_args

import typer
from pydantic.fields import FieldInfo

import suchlike
from suchlike.cli.common import AsJson, Graph, show
from suchlike.core import limits
from suchlike.questions.parameters import takes_list
from suchlike.questions.question import Question

WithinFile = Annotated[
    Path | None, typer.Option(help="Rank only the candidates in this file, one on each line.")
]


def command_for(
    question: Question[Any], extended: Question[Any] | None = None
) -> Callable[..., None]:
    """`extended` takes more options than the question, and is asked when one of them is given."""
    added = [
        parameter.replace(default=None)
        for parameter in (extended.parameters if extended else [])
        if parameter.name not in (it.name for it in question.parameters)
    ]

    def command(graph: str, as_json: bool, within_file: Path | None = None, **given: Any) -> None:
        arguments = {name: value for name, value in given.items() if value is not None}
        if within_file:
            arguments["within"] = [*arguments.get("within", []), *_lines(within_file)]
        if arguments.get("text") == "-" and not _is_positional(question, "text"):
            arguments["text"] = sys.stdin.read(limits.TEXT_CHARACTERS + 1)
        asked = extended if extended and any(it.name in arguments for it in added) else question
        asked.parse(arguments)  # a mistake should not have to wait for Neo4j to start
        with suchlike.connect(graph=graph) as kb:
            show(kb.ask(asked, arguments), as_json)

    extras: dict[str, tuple[Any, Any]] = {"graph": (Graph, "default"), "as_json": (AsJson, False)}
    if any(parameter.name == "within" for parameter in question.parameters):
        extras["within_file"] = (WithinFile, None)
    parameters = [
        *map(_for_typer, [*question.parameters, *added]),
        *(
            Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
            for name, (annotation, default) in extras.items()
        ),
    ]
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    command.__doc__ = question.description
    return command


def _is_positional(question: Question[Any], name: str) -> bool:
    return any(it.name == name and it.kind is not it.KEYWORD_ONLY for it in question.parameters)


def _for_typer(parameter: Parameter) -> Parameter:
    """The parameter as Typer reads it. Its value is checked by the question, as everywhere."""
    kind, *details = get_args(parameter.annotation)
    (field,) = (detail for detail in details if isinstance(detail, FieldInfo))
    several = takes_list(kind)
    kind = list[str] if several else kind if kind in (int, float, bool) else str
    if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
        argument = typer.Argument(help=field.description)
        if parameter.default is parameter.empty:
            return parameter.replace(annotation=Annotated[kind, argument])
        return parameter.replace(annotation=Annotated[kind | None, argument], default=None)
    option = typer.Option(
        f"--{(field.alias or parameter.name).replace('_', '-')}",
        help=f"{field.description}{_choices(parameter, field)}{' Repeatable.' * several}",
    )
    return parameter.replace(
        annotation=Annotated[kind | None, option], default=None if several else parameter.default
    )


def _choices(parameter: Parameter, field: FieldInfo) -> str:
    literals = get_args(get_args(parameter.annotation)[0])
    listed: Any = field.json_schema_extra or {}
    choices = listed.get("enum") or [it for it in literals if isinstance(it, str)]
    return f" One of: {', '.join(choices)}." if choices else ""


def _lines(path: Path) -> list[str]:
    from suchlike.loaders.readers.files import read_lines

    names = [line.strip() for line in read_lines(path) if line.strip()]
    if not names:
        raise suchlike.BadFileError(f"{path.name} has no names.")
    return names
