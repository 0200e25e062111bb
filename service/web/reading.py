"""From a query string or a JSON body to a checked question."""

from functools import cache
from typing import Any, NamedTuple

from pydantic_core import from_json
from werkzeug.datastructures import MultiDict

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError, LimitError, SuchlikeError
from suchlike.knowledge_base import QUESTIONS
from suchlike.questions.parameters import checked_label, takes_list
from suchlike.questions.question import Question


class Asked(NamedTuple):
    graph: str
    question: Question[Any]
    arguments: dict[str, Any]


def from_query(question: Question[Any], query: MultiDict[str, str], graph: str) -> Asked:
    given: dict[str, Any] = {}
    for name, values in query.lists():
        single = name == "graph" or _list_parameters(question).get(name) is False
        if single and len(values) > 1:
            raise InvalidRequestError(f"{name}: Give it only once.", parameter=name)
        given[name] = values[0] if single else values
    return from_object(question, given, graph)


def from_object(question: Question[Any], given: Any, graph: str) -> Asked:
    if not isinstance(given, dict):
        raise InvalidRequestError("The body should be a JSON object.", parameter="body")
    graph = checked_label(given.pop("graph", graph), "graph")
    for name in given:
        if name not in _list_parameters(question):
            known = [field.alias or key for key, field in question.request.model_fields.items()]
            name = name[: limits.LABEL_CHARACTERS]
            raise InvalidRequestError(
                f'{question.name} has no parameter "{name}". '
                f"It takes: {', '.join([*known, 'graph'])}.",
                parameter=name,
            )
    return Asked(graph, question, question.parse(given))


def from_batch(body: Any, graph: str) -> list[Asked | SuchlikeError]:
    """Each item's question, or what is wrong with it."""
    if not isinstance(body, list):
        raise InvalidRequestError("The body should be a JSON list of questions.", parameter="body")
    if len(body) > limits.BATCH_QUESTIONS:
        raise LimitError(
            f"A batch may have {limits.BATCH_QUESTIONS} questions at most, not {len(body):,}."
        )
    return [_from_item(item, graph) for item in body]


def json_body(body: bytes, query: MultiDict[str, str]) -> Any:
    for name in query:
        raise InvalidRequestError(
            f"{name}: A POST takes its parameters in the body, not in the URL.", parameter=name
        )
    try:
        return from_json(body or b"{}", allow_inf_nan=False)
    except ValueError as error:
        raise InvalidRequestError(f"The body is not JSON: {error}.", parameter="body") from None


def _from_item(item: Any, graph: str) -> Asked | SuchlikeError:
    name = item.pop("question", None) if isinstance(item, dict) else None
    if not isinstance(name, str) or name not in QUESTIONS:
        return InvalidRequestError(
            f"question: Each item should be an object that names one of: {', '.join(QUESTIONS)}.",
            parameter="question",
        )
    try:
        return from_object(QUESTIONS[name], item, graph)
    except SuchlikeError as error:
        return error


@cache
def _list_parameters(question: Question[Any]) -> dict[str, bool]:
    """For each parameter, by its Python name and by its alias, whether it is a list."""
    return {
        spelling: takes_list(field.annotation)
        for name, field in question.request.model_fields.items()
        for spelling in (name, field.alias or name)
    }
