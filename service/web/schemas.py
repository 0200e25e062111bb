"""The shapes that the OpenAPI document describes, derived from the questions."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from types import GenericAlias
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, RootModel, create_model

from suchlike.core import limits
from suchlike.knowledge_base import QUESTIONS
from suchlike.questions.question import Question

GraphName = Annotated[
    str,
    Field(
        min_length=1,
        max_length=limits.LABEL_CHARACTERS,
        description="The graph to ask. By default, the one that is served.",
    ),
]


class Problem(BaseModel):
    model_config = ConfigDict(extra="allow")

    code: str = Field(description="The kind of error, for programs.")
    message: str = Field(description="What happened and what to do, for people.")
    parameter: str | None = Field(None, description="With `invalid_request`: the one at fault.")


class Failure(BaseModel):
    error: Problem


class Health(BaseModel):
    status: Literal["ok"]


@cache
def request_of(question: Question[Any]) -> type[BaseModel]:
    graph = (GraphName, Field(default_factory=str))  # a factory states no default in the schema
    return create_model(question.request.__name__, __base__=question.request, graph=graph)


@cache
def response_of(question: Question[Any]) -> type[BaseModel]:
    return _named(f"{question.title}Response", question.result)


def batch_request() -> type[BaseModel]:
    items = _list_of(map(_batch_item, QUESTIONS.values()))
    return _named("BatchRequest", Annotated[items, Field(max_length=limits.BATCH_QUESTIONS)])


def batch_response() -> type[BaseModel]:
    answers = _list_of([*(question.result for question in QUESTIONS.values()), Failure])
    return create_model("BatchResponse", results=answers)


def _batch_item(question: Question[Any]) -> type[BaseModel]:
    name: Any = Literal[question.name]
    return create_model(f"{question.title}Item", __base__=request_of(question), question=name)


def _list_of(kinds: Iterable[Any]) -> Any:
    return GenericAlias(list, reduce(or_, kinds))


def _named(name: str, kind: Any) -> type[BaseModel]:
    model: type[BaseModel] = create_model(name, __base__=RootModel[kind])
    return model
