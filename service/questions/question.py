"""A question's one definition: the signature of the function that answers it."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from suchlike.core.errors import InvalidRequestError
from suchlike.display import Shown

Result = TypeVar("Result", bound=Shown)


class Question(Generic[Result]):
    """The request and result of a question, for every interface to build on.

    A parameter's alias is its name in a URL and on the command line. An edit is defined as a
    question is, and `writes`.
    """

    def __init__(self, answer: Callable[..., Result], *, writes: bool = False) -> None:
        signature = inspect.signature(answer)
        self.answer = answer
        self.name = answer.__name__
        self.writes = writes
        self.route = self.name.replace("_", "/") if writes else self.name
        self.description = inspect.getdoc(answer) or ""
        self.result: type[Result] = signature.return_annotation
        self.parameters = list(signature.parameters.values())[1:]  # the first is the graph

    @property
    def title(self) -> str:
        return self.name.title().replace("_", "")

    @cached_property
    def request(self) -> type[BaseModel]:
        fields: dict[str, Any] = {
            parameter.name: (
                parameter.annotation,
                ... if parameter.default is parameter.empty else parameter.default,
            )
            for parameter in self.parameters
        }
        config = ConfigDict(extra="forbid", populate_by_name=True, allow_inf_nan=False)
        return create_model(f"{self.title}Request", __config__=config, **fields)

    def parse(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Checked arguments, with defaults, by their Python names."""
        try:
            return vars(self.request.model_validate(arguments))
        except ValidationError as error:
            raise invalid_request(error) from None


def invalid_request(error: ValidationError) -> InvalidRequestError:
    """The first fault that pydantic found, naming its parameter."""
    fault = error.errors()[0]
    parameter = next((part for part in fault["loc"] if isinstance(part, str)), "request")
    cause = fault["msg"].removeprefix("Value error, ").replace(" after validation", "")
    return InvalidRequestError(f"{parameter}: {cause}.", parameter=parameter)
