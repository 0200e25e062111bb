"""The questions and edits by name, and the Python methods that are made from their definitions."""

import inspect
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, Protocol

from suchlike.core.errors import InvalidRequestError
from suchlike.graph.snapshot import Snapshot
from suchlike.questions import edits
from suchlike.questions.question import Question, Result

Arguments = ParamSpec("Arguments")

QUESTIONS: dict[str, Question[Any]] = {}
WRITES: dict[str, Question[Any]] = {}


class Asker(Protocol):
    def ask(self, question: Question[Result], arguments: dict[str, Any]) -> Result: ...


def method_for(
    answer: Callable[Concatenate[Snapshot, Arguments], Result], *, writes: bool = False
) -> Callable[Concatenate[Asker, Arguments], Result]:
    """Register a question, and make the method that asks it."""
    question: Question[Result] = Question(answer, writes=writes)
    (WRITES if writes else QUESTIONS)[question.name] = question
    positional = [p.name for p in question.parameters if p.kind is p.POSITIONAL_OR_KEYWORD]

    def method(asker: Asker, /, *values: Arguments.args, **named: Arguments.kwargs) -> Result:
        if len(values) > len(positional):
            raise InvalidRequestError(
                f"{question.name}() takes {len(positional)} positional arguments. "
                "Give several names as one list, and options by name.",
                parameter=positional[0] if positional else "request",
            )
        return asker.ask(question, dict(zip(positional, values, strict=False)) | named)

    method.__name__, method.__doc__ = question.name, question.description
    method.__signature__ = inspect.signature(answer)  # type: ignore[attr-defined]
    return method


class Editor:
    """The corrections of one graph: `kb.edit`."""

    def __init__(self, graph: Asker) -> None:
        self._graph = graph

    def ask(self, question: Question[Result], arguments: dict[str, Any]) -> Result:
        return self._graph.ask(question, arguments)

    add = method_for(edits.edit_add, writes=True)
    remove = method_for(edits.edit_remove, writes=True)
    hide = method_for(edits.edit_hide, writes=True)
    merge = method_for(edits.edit_merge, writes=True)
    undo = method_for(edits.edit_undo, writes=True)
    list = method_for(edits.edits)
