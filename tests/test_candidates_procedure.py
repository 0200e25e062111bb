"""Cypher retrieves from the real relationships what the default model starts from."""

from collections import defaultdict
from random import Random

import numpy as np
import pytest

from suchlike.evidence.retrieval import retrieve
from suchlike.graph.lookup import CONCEPTS, find
from suchlike.scoring.incidence import Incidence


def random_edges(random, counts):
    """Small concepts, more than are read, and large ones, whose members pass the limit."""
    entities = [f"e{number}" for number in range(1_500)]
    sizes = [random.randint(2, 6) for _ in range(250)] + [
        random.randint(600, 1_400) for _ in range(6)
    ]
    return [
        (entity, f"c{number}", random.choice(counts))
        for number, size in enumerate(sizes)
        for entity in random.sample(entities[: 25 if size < 10 else None], size)
    ]


def first_step(graph, names):
    """For each candidate, its first score and its best five concepts."""
    examples = np.array(find(graph, names, CONCEPTS).ids)
    first = retrieve(graph, Incidence.of(graph.concepts(examples)))
    found = first.found
    terms = found.by_feature(first.weights) * first.strengths
    earned = defaultdict(list)
    concepts = graph.names(found.by_feature(found.features).tolist())
    for place, concept, term in zip(found.groups.tolist(), concepts, terms, strict=True):
        earned[place].append((-round(term, 9), concept))
    answer = {
        name: (first.scores[place], [concept for _, concept in sorted(earned[place])[:5]])
        for place, name in enumerate(graph.names(found.ids.tolist()))
        if name not in names
    }
    return answer, len(first.unread)


@pytest.mark.parametrize("counts", [(1,), (1, 2, 3, 40)])
def test_cypher_gives_the_concepts_candidates_and_first_scores_of_the_default(new_graph, counts):
    random, kb = Random(len(counts)), new_graph()
    edges = random_edges(random, counts)
    kb.load_isa(edges, source="all")
    kb.load_isa(random.sample(edges, 200), source="repeated")
    cuts = 0
    for size in 1, 2, 2, 3, 3, 5, 14:
        pool = range(25) if random.random() < 0.7 else range(25, 1_500)
        names = [f"e{number}" for number in random.sample(pool, size)]
        expected, unread = kb.database.read(kb.graph, lambda graph, it=names: first_step(graph, it))
        rows = kb.call("candidates", names=names, limit=10_000)
        assert {row["name"]: (row["score"], row["concepts"]) for row in rows} == {
            name: (pytest.approx(score), concepts) for name, (score, concepts) in expected.items()
        }
        cuts += bool(unread)
    assert cuts >= 3
