"""The published models and the baselines against slow, literal readings of their equations."""

from fractions import Fraction
from functools import cache
from math import log, prod, sqrt

import numpy as np
import pytest
from memory_taxonomy import MemoryTaxonomy, random_case

from suchlike.evaluation.shift import concept_shift
from suchlike.ranking.models import MODELS
from suchlike.scoring.hitting import hitting_times

PUBLISHED = [name for name in MODELS if "+" in name]


class Paper:
    """The counts and probabilities, in exact arithmetic."""

    def __init__(self, taxonomy, examples):
        self.q, self.names, self.counts = examples, taxonomy.spellings, taxonomy.counts
        self.N = sum(self.counts.values())
        self.ne = {e: sum(self.n(e, c) for c in self.names) for e in self.names}
        self.nc = {c: sum(self.n(e, c) for e in self.names) for c in self.names}
        self.C = [c for c in self.names if any(self.n(e, c) for e in examples)]
        self.h = cache(self._h)

    def n(self, e, c):
        return Fraction(self.counts.get((e, c), 0))

    def _h(self, e, c, steps):
        if e == c or steps == 0:
            return 0
        if not self.ne[e]:
            return steps
        onward = (x for x in self.names if self.n(e, x))
        return 1 + sum(self.n(e, x) / self.ne[e] * self.h(x, c, steps - 1) for x in onward)

    def members(self, concepts):
        return [e for e in self.names if e not in self.q and any(self.n(e, c) for c in concepts)]

    def noisy_or(self, entities, c):
        return 1 - prod(1 - self.n(e, c) / self.ne[e] for e in entities)

    def scores(self, model, k, smoothing, steps):
        rank, delta, inference = model.split("+")
        lam = Fraction(smoothing)

        def f(e, c):
            if self.n(e, c):
                return lam * self.n(e, c) / self.nc[c]
            return (1 - lam) * self.ne[e] / self.N

        if inference == "no":
            p = {c: self.noisy_or(self.q, c) for c in self.C}
        else:
            joint = {c: self.nc[c] / self.N * prod(f(e, c) for e in self.q) for c in self.C}
            p = {c: joint[c] / sum(joint.values()) for c in self.C}
        if delta == "pp":
            d = {c: self.N / self.nc[c] for c in self.C}
        else:
            nearest = sorted(self.C, key=lambda c: (sum(self.h(e, c, steps) for e in self.q), c))
            d = dict.fromkeys(nearest[:k], 1)

        def after(c, e):
            if inference == "no":
                return self.noisy_or([*self.q, e], c)
            return p[c] * f(e, c) / (self.ne[e] / self.N)

        def relevance(e):
            return float(sum(d[c] * p[c] * self.n(e, c) / self.nc[c] for c in d))

        def gain(e):
            """How much lower the divergence is than that of a name in none of the concepts."""
            stranger = 0 if inference == "no" else sum(d[c] * p[c] * -log(1 - lam) for c in d)
            return stranger - sum(d[c] * p[c] * log(p[c] / after(c, e)) for c in d)

        return {e: (relevance if rank == "prm" else gain)(e) for e in self.members(d)}


def scores_of(taxonomy, examples, model, limit=1000, **settings):
    ranking = taxonomy.rank(examples, model, limit=limit, **settings)
    return dict(zip(taxonomy.named(ranking.ids), ranking.scores, strict=True))


@pytest.mark.parametrize("model", PUBLISHED)
def test_a_published_model_scores_as_its_equations_say(model):
    for seed in range(30):
        taxonomy, examples = random_case(seed)
        settings = {
            "k": [1, 2, 4, 100][seed % 4],
            "smoothing": [0.5, 0.125, 0.875][seed % 3],
            "steps": 1 + seed % 5,
        }
        expected = Paper(taxonomy, examples).scores(model, **settings)
        actual = scores_of(taxonomy, examples, model, **settings)
        assert actual == pytest.approx(expected, rel=1e-5, abs=1e-6), seed


@pytest.mark.parametrize("model", PUBLISHED)
def test_a_hundred_examples_do_not_underflow(model):
    examples = [f"e{i}" for i in range(100)]
    rows = [(e, c, 1 + i % 3) for i, e in enumerate(examples) for c in ("wide", "wider")]
    rows += [("x", "wide", 10**6), ("y", "wider", 1_010_000), ("e0", "own", 1), ("z", "own", 1)]
    taxonomy = MemoryTaxonomy(rows)
    expected = Paper(taxonomy, examples).scores(model, 100, 0.5, 3)
    assert scores_of(taxonomy, examples, model) == pytest.approx(expected, rel=1e-4, abs=1e-9)


@pytest.mark.parametrize("steps", range(1, 8))
def test_hitting_times_count_only_first_arrivals_on_cycles(steps):
    for seed in range(10):
        taxonomy, examples = random_case(seed)
        paper = Paper(taxonomy, examples)
        expected = [float(sum(paper.h(e, c, steps) for e in examples)) for c in paper.C]
        actual = hitting_times(taxonomy, taxonomy.ids(examples), taxonomy.ids(paper.C), steps)
        assert actual == pytest.approx(expected), seed


def test_knn_is_the_cosine_of_whole_concept_vectors():
    for seed in range(30):
        taxonomy, examples = random_case(seed)
        paper = Paper(taxonomy, examples)
        concepts = [c for c in paper.names if paper.nc[c]]
        query = [sum(paper.n(e, c) for e in examples) / paper.nc[c] for c in concepts]
        expected = {}
        for e in paper.members(paper.C):
            own = [paper.n(e, c) / paper.nc[c] for c in concepts]
            expected[e] = np.dot(query, own) / sqrt(np.dot(query, query) * np.dot(own, own))
        assert scores_of(taxonomy, examples, "knn") == pytest.approx(expected, rel=1e-5), seed


@pytest.mark.parametrize("limit", [1, 3, 1000])
def test_bayesian_sets_counts_the_concepts_that_no_example_has(limit):
    for seed in range(30):
        taxonomy, examples = random_case(seed)
        paper = Paper(taxonomy, examples)
        entities = [e for e in paper.names if paper.ne[e]]
        expected = dict.fromkeys(paper.members(paper.C), 0.0)
        for c in paper.names:
            members = {e for e in entities if paper.n(e, c)}
            alpha = 2 * len(members) / len(entities)
            beta, seen = 2 - alpha, len(members.intersection(examples))
            for e in members.intersection(expected):
                expected[e] += log((alpha + seen) / alpha * beta / (beta + len(examples) - seen))
        top = sorted(expected, key=lambda e: (-round(expected[e], 8), e))[:limit]
        actual = scores_of(taxonomy, examples, "bayesian-sets", limit)
        assert list(actual) == top, seed
        assert list(actual.values()) == pytest.approx([expected[e] for e in top]), seed


def test_bayesian_sets_counts_more_concepts_than_a_record_does():
    rows = [(name, "shared", 1) for name in ("a", "b", "hub", "plain", "other")]
    rows += [(name, f"rare{number}", 1) for name in ("a", "b", "hub") for number in range(260)]
    rows += [("hub", f"own{number}", 1) for number in range(3_000)] + [("other", "own0", 1)]
    taxonomy = MemoryTaxonomy(rows)
    assert taxonomy.suggest(["a", "b"], "bayesian-sets") == ["plain", "other", "hub"]
    assert taxonomy.suggest(["a", "b"], "bayesian-sets", limit=1) == ["plain"]


def test_lca_lists_the_narrowest_shared_concept_by_typicality():
    members = {
        "animal": "cat lion dog cow hen ant",
        "feline": "cat lion lynx puma",
        "pet": "cat dog",
    }
    rows = [(e, c, i) for c in members for i, e in enumerate(members[c].split(), 1)]
    taxonomy = MemoryTaxonomy([*rows, ("cat", "pair", 1), ("lion", "pair", 1)])
    scores = scores_of(taxonomy, ["cat", "lion"], "lca")
    assert list(scores.items()) == [("puma", 0.4), ("lynx", 0.3)]


def test_concept_shift_is_the_divergence_of_the_noisy_or_distributions():
    rows = [("a", "p", 3), ("a", "q", 1), ("b", "p", 1), ("b", "r", 1), ("good", "p", 4)]
    rows += [("good", "q", 1), ("bad", "q", 1), ("bad", "s", 9)]
    taxonomy = MemoryTaxonomy(rows)
    paper = Paper(taxonomy, ["a", "b"])

    def divergence(e):
        p, r = ([float(paper.noisy_or(q, c)) for c in "pqrs"] for q in (["a", "b"], ["a", "b", e]))
        return sum(
            x / sum(p) * log(x / sum(p) * sum(r) / y) for x, y in zip(p, r, strict=True) if x
        )

    query = taxonomy.ids(["a", "b"]), taxonomy.ids(["good"])
    shift = concept_shift(taxonomy, [query])
    assert (shift.members, shift.others) == pytest.approx((divergence("good"), divergence("bad")))
    assert concept_shift(taxonomy, [(query[0], taxonomy.ids(["good", "bad"]))]) is None
