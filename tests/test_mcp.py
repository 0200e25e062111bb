"""`suchlike mcp`, through the official client."""

import os
import sys

import anyio
from mcp import Client, StdioServerParameters

from suchlike.mcp_server import ANSWER_CHARACTERS
from suchlike.methods import QUESTIONS, WRITES

TREES = [("oak", "tree"), ("elm", "tree"), ("ash", "tree")]


def converse(environment, options, calls):
    """The tools by name, and for each call whether it failed, and its text."""

    async def talk():
        arguments = ["-m", "suchlike", "mcp", *options]
        server = StdioServerParameters(
            command=sys.executable, args=arguments, env=os.environ | environment
        )
        async with Client(server) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            results = [await client.call_tool(*call) for call in calls]
        return tools, [(result.is_error, result.content[0].text) for result in results]

    return anyio.run(talk)


def test_the_questions_are_tools_with_short_answers_and_nothing_can_be_changed(
    kb, new_graph, neo4j_environment
):
    kb.load_isa(TREES)
    other = new_graph()
    other.load_isa([(f"star number {number}", "star") for number in range(600)])
    calls = [
        ("suggest", {"examples": ["oak", "elm", "Zürich"]}),
        ("suggest", {"examples": "star number 1", "limit": 600, "graph": other.graph}),
        ("suggest", {"examples": ["oakk"]}),
        ("suggest", {"examples": ["oak"], "limit": 0}),
        ("edit_hide", {"name": "ash"}),
    ]
    tools, (answer, long, unknown, wrong, edit) = converse(
        neo4j_environment, ["--graph", kb.graph], calls
    )
    assert tools.keys() == QUESTIONS.keys()
    assert all(tool.annotations.read_only_hint for tool in tools.values())
    assert "negatives" in tools["suggest"].input_schema["properties"]
    assert not answer[0] and all(word in answer[1] for word in ("ash", "tree", "Zürich"))
    assert "was cut here" in long[1] and len(long[1]) < ANSWER_CHARACTERS + 500
    assert unknown[0] and "Did you mean oak" in unknown[1]
    assert wrong[0] and wrong[1].startswith("limit:")
    assert edit[0] and kb.suggest(["oak", "elm"])[0].name == "ash"


def test_edits_are_tools_when_asked_for(kb, neo4j_environment):
    kb.load_isa(TREES)
    calls = [("edit_hide", {"name": "ash"}), ("suggest", {"examples": ["oak"]})]
    tools, (edit, answer) = converse(neo4j_environment, ["--edits", "--graph", kb.graph], calls)
    assert {name for name in tools if not tools[name].annotations.read_only_hint} == WRITES.keys()
    assert not edit[0]
    assert "elm" in answer[1] and "ash" not in answer[1]
