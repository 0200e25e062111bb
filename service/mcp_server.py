"""`suchlike mcp`: the questions as tools of the Model Context Protocol, over stdin and stdout."""

import json
import threading
from contextlib import suppress
from importlib.metadata import version
from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError

from suchlike.connecting import connect
from suchlike.core.errors import SuchlikeError
from suchlike.core.progress import SILENT
from suchlike.display import Shown
from suchlike.graph.audience import answering
from suchlike.knowledge_base import QUESTIONS, WRITES, KnowledgeBase
from suchlike.questions.parameters import takes_list
from suchlike.questions.question import Question

ANSWER_CHARACTERS = 8_000  # so that one answer cannot fill a model's context
STRUCTURED_CHARACTERS = 4 * ANSWER_CHARACTERS
PRIVATE_QUESTIONS = {"edits", "lists"}
INSTRUCTIONS = (
    "These tools answer from the user's own data. `suggest` completes a set from two or three "
    "examples, `related` finds what goes with one entity, and `why` explains a pair. If a name is "
    "unknown, `search` finds its spelling. `graphs` and `sources` show what is loaded."
)


class Tools:
    """Neo4j starts at the first call, since a client waits only briefly for the list of tools."""

    def __init__(self, graph: str, *, edits: bool) -> None:
        public = {name: it for name, it in QUESTIONS.items() if name not in PRIVATE_QUESTIONS}
        self._questions = QUESTIONS | WRITES if edits else public
        self._graph, self._is_guest = graph, not edits
        self._kb: KnowledgeBase | None = None
        self._connecting = threading.Lock()

    def described(self) -> list[types.Tool]:
        return [
            types.Tool(
                name=name,
                description=question.description,
                input_schema=self._schema(question),
                annotations=types.ToolAnnotations(
                    read_only_hint=not question.writes, open_world_hint=False
                ),
            )
            for name, question in self._questions.items()
        ]

    def call(self, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        """A mistake in the arguments is a result, so that the model can read it and try again."""
        if name not in self._questions:
            tools = ", ".join(self._questions)
            raise MCPError(types.INVALID_PARAMS, f'There is no tool "{name}". The tools: {tools}.')
        question = self._questions[name]
        try:
            answer = self._ask(question, **_meant(question, arguments))
        except SuchlikeError as error:
            text, data, failed = error.message, {"error": error.to_dict()}, True
        else:
            text, data, failed = _short_text(answer), _short_data(answer), False
        return types.CallToolResult(
            content=[types.TextContent(text=text)], structured_content=data, is_error=failed
        )

    def close(self) -> None:
        if self._kb:
            self._kb.close()

    def _ask(self, question: Question[Any], /, graph: str | None = None, **arguments: Any) -> Shown:
        with self._connecting:
            self._kb = self._kb or connect(graph=self._graph, progress=SILENT)
        with answering(guest=self._is_guest):
            answer: Shown = self._kb.using(graph or self._graph).ask(question, arguments)
        return answer

    def _schema(self, question: Question[Any]) -> dict[str, Any]:
        schema = question.request.model_json_schema(by_alias=False)
        for described in schema, *schema["properties"].values():
            described.pop("title", None)  # it only repeats the name
        if self._is_guest:
            schema["properties"].pop("saved_list", None)
        graph = {"type": "string", "default": self._graph, "description": "The graph to use."}
        schema["properties"]["graph"] = graph
        return schema


def _meant(question: Question[Any], arguments: dict[str, Any]) -> dict[str, Any]:
    """Clients send a list as JSON text, and an empty value for an argument that they omit."""
    lists = {
        spelling
        for name, field in question.request.model_fields.items()
        if takes_list(field.annotation)
        for spelling in (name, field.alias)
    }
    given = {name: _unpacked(it) if name in lists else it for name, it in arguments.items()}
    return {name: value for name, value in given.items() if value not in (None, "", [], {})}


def _unpacked(value: Any) -> Any:
    """
    >>> _unpacked('["oak", 17]'), _unpacked("null"), _unpacked("1984"), _unpacked("[REC]")
    (['oak', '17'], None, '1984', '[REC]')
    """
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            decoded = json.loads(value, parse_int=str, parse_float=str)
            if decoded is None or isinstance(decoded, list | dict):
                return decoded
    return value


def _short_data(answer: Shown) -> dict[str, Any]:
    """The answer as HTTP gives it. A long one loses the ends of its lists, and has `"cut"`."""
    data = answer.to_dict()
    lists = [it for it in data.values() if isinstance(it, list)]
    while len(json.dumps(data, ensure_ascii=False)) > STRUCTURED_CHARACTERS:
        if not any(lists):
            return {"cut": True}
        longest = max(lists, key=lambda it: len(repr(it)) * bool(it))
        del longest[len(longest) // 2 :]
        data["cut"] = True
    return data


def _short_text(answer: Shown) -> str:
    """The answer as the command line prints it, with its remarks."""
    text = answer.text()
    if len(text) > ANSWER_CHARACTERS:
        kept = text[:ANSWER_CHARACTERS].rsplit("\n", 1)[0]
        text = f"{kept}\n… The answer was cut here, at {len(kept):,} of {len(text):,} characters."
    return "\n".join([text or "There are no results.", *answer.remarks()])


def serve(tools: Tools) -> None:
    """Answer until the client closes standard input."""

    async def list_tools(_context: Any, _request: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools.described())

    async def call_tool(_context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        return await anyio.to_thread.run_sync(tools.call, call.name, call.arguments or {})

    server: Server[Any] = Server(
        "suchlike",
        version=version("suchlike"),
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )

    async def run() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    try:
        anyio.run(run)
    finally:
        tools.close()
