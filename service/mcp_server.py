"""`suchlike mcp`: the questions as tools of the Model Context Protocol, over stdin and stdout."""

import threading
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from suchlike.connecting import connect
from suchlike.core.errors import InvalidRequestError, SuchlikeError
from suchlike.core.progress import SILENT
from suchlike.display import Shown
from suchlike.knowledge_base import KnowledgeBase
from suchlike.questions.question import Question

ANSWER_CHARACTERS = 8_000  # so that one answer cannot fill a model's context
INSTRUCTIONS = (
    "These tools answer from the user's own data. `suggest` completes a set from two or three "
    "examples, `related` finds what goes with one entity, and `why` explains a pair. If a name is "
    "unknown, `search` finds its spelling. `graphs` and `sources` show what is loaded."
)


class Tools:
    """Neo4j starts at the first call, since a client waits only briefly for the list of tools."""

    def __init__(self, questions: Mapping[str, Question[Any]], graph: str) -> None:
        self._questions, self._graph = questions, graph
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
        """A mistake is a result too, so that the model can read it and try again."""
        try:
            text, failed = _short_text(self._ask(name, **arguments)), False
        except SuchlikeError as error:
            text, failed = error.message, True
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)

    def close(self) -> None:
        if self._kb:
            self._kb.close()

    def _ask(self, name: str, /, graph: str | None = None, **arguments: Any) -> Shown:
        if name not in self._questions:
            raise InvalidRequestError(f"The tools are: {', '.join(self._questions)}.")
        with self._connecting:
            self._kb = self._kb or connect(graph=self._graph, progress=SILENT)
        answer: Shown = self._kb.using(graph or self._graph).ask(self._questions[name], arguments)
        return answer

    def _schema(self, question: Question[Any]) -> dict[str, Any]:
        schema = question.request.model_json_schema(by_alias=False)
        for described in schema, *schema["properties"].values():
            described.pop("title", None)  # it only repeats the name
        graph = {"type": "string", "default": self._graph, "description": "The graph to use."}
        schema["properties"]["graph"] = graph
        return schema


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
