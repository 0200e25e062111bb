"""Schemathesis against the real server: no 5xx, and no answer outside the OpenAPI document.

FUZZ_EXAMPLES and FUZZ_SEED make a longer or another run.
"""

import os
from collections import Counter

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from suchlike.knowledge_base import QUESTIONS

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 10))
OPERATIONS = [
    *((name, method) for name in QUESTIONS for method in ("GET", "POST")),
    ("batch", "POST"),
    ("health", "GET"),
]
NAMES = ["Brad Pitt", "Fight Club", "Los Angeles", "China", "India", "France", "apple", "pear"]
REAL = {
    **dict.fromkeys(["a", "b", "name", "q"], st.sampled_from(NAMES)),
    **dict.fromkeys(["concept", "type"], st.sampled_from(["country", "film", "fruit"])),
    "example": st.lists(st.sampled_from(NAMES), min_size=3, max_size=5, unique=True),
    "entity": st.lists(st.sampled_from(NAMES), min_size=1, max_size=2),
    **dict.fromkeys(["by", "ignore"], st.lists(st.just("words"), max_size=1)),
    "within": st.lists(st.sampled_from(NAMES), min_size=1, max_size=3),
    "not": st.lists(st.sampled_from(["Brazil", "Japan"]), max_size=2),
}


@pytest.fixture(scope="module")
def schema(service_url):
    return schemathesis.openapi.from_url(f"{service_url}/api/v1/openapi.json")


def reach_the_graph(arguments, draw, real_names):
    """Made-up graphs and names only ever get a 404, so put real ones in their place."""
    for each in arguments if isinstance(arguments, list) else [arguments]:
        if isinstance(each, dict):
            each.pop("graph", None)
            each.pop("list", None)
            each.update({name: draw(REAL[name]) for name in each if real_names and name in REAL})


@pytest.mark.parametrize(("name", "method"), OPERATIONS)
def test_no_request_gets_an_answer_outside_the_document(schema, record_property, name, method):
    operation, statuses = schema[f"/api/v1/{name}"][method], Counter()

    def fuzz(mode, examples, graph, names):
        @seed(int(os.environ.get("FUZZ_SEED", 0)))
        @settings(
            max_examples=examples,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode), st.data())
        def ask(case, data):
            if graph:
                arguments = case.query if method == "GET" else case.body
                if name in ("suggest", "gazetteer") and isinstance(arguments, dict):
                    arguments.setdefault("example", ["China"])  # optional only beside a list
                if name == "related" and isinstance(arguments, dict):
                    arguments.setdefault("entity", ["Brad Pitt"])  # optional only beside a text
                reach_the_graph(arguments, data.draw, names)
            statuses[case.call_and_validate(checks=CHECKS).status_code] += 1

        ask()

    valid, invalid = schemathesis.GenerationMode.POSITIVE, schemathesis.GenerationMode.NEGATIVE
    fuzz(valid, EXAMPLES, graph=True, names=True)
    fuzz(valid, EXAMPLES // 2, graph=True, names=False)
    fuzz(valid, EXAMPLES // 5, graph=False, names=False)
    if name != "health":
        fuzz(invalid, EXAMPLES // 2, graph=False, names=False)
    record_property("statuses", dict(statuses))
    assert statuses[200]
