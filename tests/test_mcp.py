"""`suchlike mcp`, through the official client."""

import json
import os
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters
from mcp.shared.exceptions import MCPError

from suchlike.mcp_server import ANSWER_CHARACTERS, STRUCTURED_CHARACTERS
from suchlike.methods import QUESTIONS, WRITES

TREES = [("oak", "tree"), ("elm", "tree"), ("ash", "tree")]


def converse(environment, options, calls, unknown_tool):
    """The tools by name, and for each call whether it failed, its text and its data."""

    async def talk():
        arguments = ["-m", "suchlike", "mcp", *options]
        server = StdioServerParameters(
            command=sys.executable, args=arguments, env=os.environ | environment
        )
        async with Client(server) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            results = [await client.call_tool(*call) for call in calls]
            with pytest.raises(MCPError) as refusal:
                await client.call_tool(unknown_tool, {"name": "ash"})
        assert refusal.value.code == -32602
        return tools, [(it.is_error, it.content[0].text, it.structured_content) for it in results]

    return anyio.run(talk)


def test_the_questions_are_tools_with_short_answers_and_nothing_can_be_changed(
    kb, new_graph, neo4j_environment
):
    kb.load_isa([*TREES, ("yew", "tree")])
    kb.edit.hide("yew")
    kb.save_list("Mine", accept=["oak"])
    other = new_graph()
    other.load_isa([(f"star number {number}", "star") for number in range(600)])
    calls = [
        ("suggest", {"examples": ["oak", "elm", "Zürich"]}),
        ("suggest", {"examples": "star number 1", "limit": 600, "graph": other.graph}),
        ("suggest", {"examples": ["oakk"]}),
        ("suggest", {"examples": ["oak"], "limit": 0}),
        ("suggest", {"examples": '["oak"]', "negatives": '["elm"]', "concept": "", "within": []}),
        ("suggest", {"examples": ["oak"], "negatives": "[]", "limit": None, "graph": ""}),
        ("suggest", {"saved_list": "Mine"}),
        ("entity", {"name": "yew"}),
    ]
    tools, (answer, long, unknown, wrong, as_text, empty, listed, hidden) = converse(
        neo4j_environment, ["--graph", kb.graph], calls, unknown_tool="edit_hide"
    )
    assert tools.keys() == QUESTIONS.keys() - {"edits", "lists"}
    assert all(tool.annotations.read_only_hint for tool in tools.values())
    assert "negatives" in tools["suggest"].input_schema["properties"]
    assert not answer[0] and all(word in answer[1] for word in ("ash", "tree", "Zürich"))
    assert "was cut here" in long[1] and len(long[1]) < ANSWER_CHARACTERS + 500
    assert unknown[0] and "Did you mean oak" in unknown[1]
    assert wrong[0] and wrong[1].startswith("limit:")
    assert long[2]["cut"] and len(json.dumps(long[2])) <= STRUCTURED_CHARACTERS
    assert [it["name"] for it in as_text[2]["results"]] == ["ash"] and not as_text[2]["unknown"]
    assert [it["name"] for it in empty[2]["results"]] == ["ash", "elm"] and not empty[2]["unknown"]
    assert listed[2]["error"]["code"] == "forbidden"
    assert hidden[1].startswith('"yew" is not in the graph')


def test_edits_are_tools_when_asked_for(kb, neo4j_environment):
    kb.load_isa(TREES)
    calls = [("edit_hide", {"name": "ash"}), ("suggest", {"examples": ["oak"]})]
    tools, (edit, answer) = converse(
        neo4j_environment, ["--edits", "--graph", kb.graph], calls, "fell"
    )
    assert {name for name in tools if not tools[name].annotations.read_only_hint} == WRITES.keys()
    assert not edit[0]
    assert "elm" in answer[1] and "ash" not in answer[1]
