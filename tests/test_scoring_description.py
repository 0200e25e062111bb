"""The default model against a slow, literal reading of `docs/set-models.md`.

The graphs are too small for any limit on what is read.
"""

from collections import Counter
from math import exp, log, prod, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np
import pytest
from memory_taxonomy import random_case

pytestmark = pytest.mark.filterwarnings("error")


class Run(NamedTuple):
    scores: dict
    terms: dict  # for each candidate, by kind and feature
    support: dict  # for each candidate, from each panel
    known: list  # the examples
    weight: float = 1


def geometric_mean(values):
    return prod(values) ** (1 / len(values))


def in_shares(weights):
    return {key: weight / (sum(weights.values()) or 1) for key, weight in weights.items()}


def by_concepts(taxonomy, examples, feedback=None):
    n, names = taxonomy.counts, list(taxonomy.numbers)
    examples = [e for e in examples if any(entity == e for entity, _ in n)]
    panels = [examples[at::3] for at in range(min(len(examples), 3))]

    def w(e, c):
        return log(1 + n.get((e, c), 0))

    total = {e: sum(w(e, c) for c in names) for e in names}
    breadth = {c: sum(w(e, c) for e in names) for c in names}
    members = {c: [e for e in names if w(e, c)] for c in names}
    coverage = {c: sum(e in members[c] for e in examples) for c in names}
    read = [c for c in names if 0 < coverage[c] < len(members[c])]
    candidates = [e for e in names if any(w(e, c) for c in read)]

    def vote(e, c):
        return coverage[c] ** 2 * w(e, c) / sqrt(total[e]) / len(members[c]) ** 0.7

    def from_panel(panel, e):
        return sum(vote(it, c) * w(e, c) for it in panel for c in read)

    def trait(field, e):
        if field == "log_weight":  # it is stored in half precision
            return float(np.float16(log(total[e])))
        if field == "words":
            return len(e.split())
        return taxonomy.profiles[field][taxonomy.numbers[e]] / 255

    def difference(field, e):
        return trait(field, e) - fmean(trait(field, it) for it in examples if it in candidates)

    def fit(e):
        parts = [from_panel(panel, e) for panel in panels]
        distance = (
            abs(difference("head_share", e))
            + abs(difference("concept_share", e))
            + 0.33 * abs(difference("words", e))
            + 0.27 * max(difference("log_weight", e), 0)
        )
        return geometric_mean([0.06 + it / sum(parts) for it in parts]) ** 1.5 * exp(-distance)

    weights = in_shares({c: sum(vote(e, c) for e in examples) for c in read})
    if feedback:
        voters = {e: weight / sqrt(total[e]) for e, weight in feedback.items() if e in candidates}
        fed_back = in_shares(
            {c: sum(voters[e] * w(e, c) for e in voters) / breadth[c] for c in read}
        )
        shared = [c for c in read if coverage[c] == len(examples)]
        tightness = max(
            [0, *(geometric_mean([w(e, c) for e in examples]) / breadth[c] ** 0.7 for c in shared)]
        )
        mixed = {c: len(examples) * weights[c] + sum(feedback.values()) * fed_back[c] for c in read}
        weights = in_shares({c: it ** min(1 + 3 * tightness, 2) for c, it in mixed.items()})
    terms = {e: {("concept", c): weights[c] * w(e, c) for c in read if w(e, c)} for e in candidates}
    support = {
        e: [from_panel(it, e) / (max(from_panel(it, x) for x in examples) or 1) for it in panels]
        for e in candidates
    }
    scores = {e: sum(terms[e].values()) * fit(e) for e in candidates}
    return Run(scores, terms, support, examples, 0.2 if taxonomy.isa_is_extracted else 1)


def by_usage(rows, examples, feedback=None):
    peers = {}
    for term, peer, likeness in rows:
        peers.setdefault(term, {term: 1})[peer] = likeness
    examples = [e for e in examples if e in peers]
    if not examples:
        return Run({}, {}, {}, [])
    voters = dict.fromkeys(examples, 1) | {e: w for e, w in (feedback or {}).items() if e in peers}
    terms = {}
    for voter, weight in voters.items():
        best = sorted(it for peer, it in peers[voter].items() if peer != voter)[-20:]
        smoothing = 0.15 * max(sum(best), 1) / 20
        for peer, likeness in peers[voter].items():
            terms.setdefault(peer, {})["peer", voter] = weight * log(1 + likeness / smoothing)
    whole = sum(voters.values())
    scores = {e: 0.04 * (exp(sum(own.values()) / whole) - 1) for e, own in terms.items()}
    panels = [examples[at::3] for at in range(min(len(examples), 3))]
    support = {e: [max(peers[it].get(e, 0) for it in panel) for panel in panels] for e in scores}
    terms = {e: {key: it for key, it in own.items() if key[1] != e} for e, own in terms.items()}
    return Run(scores, terms, support, examples)


def joined(runs, given):
    """The scores, and the shares by candidate, kind and feature."""
    runs = [run for run in runs if run.known]
    gains, shares = Counter(), Counter()
    for run in runs:
        leaders = sorted(score for e, score in run.scores.items() if e not in given)[-10:]
        for e, score in run.scores.items():
            usual = fmean(leaders or [max(run.scores.values())])
            gain = run.weight * len(run.known) * log(1 + score / usual / 0.05)
            gains[e] += gain
            for feature, share in in_shares(run.terms[e]).items():
                shares[e, *feature] += gain * share
    sums = {e: sum(part for key, part in shares.items() if key[0] == e) for e in gains}
    shares = {key: part / sums[key[0]] for key, part in shares.items() if key[0] not in given}
    if len(runs) == 1:
        return runs[0].scores, shares
    whole = sum(run.weight * len(run.known) for run in runs)
    return {e: 0.05 * (exp(gain / whole) - 1) for e, gain in gains.items()}, shares


def with_negatives(taxonomy, scores, examples, negatives):
    members = Counter(concept for _, concept in taxonomy.counts)
    vectors = {e: {} for e in taxonomy.numbers}
    for (e, c), n in taxonomy.counts.items():
        vectors[e][c] = log(1 + n) * log(1 + taxonomy.entity_count / members[c])

    def kernel(a, b):
        x, y = vectors[a], vectors[b]
        lengths = sqrt(sum(v * v for v in x.values()) * sum(v * v for v in y.values()))
        return 0.3 + sum(x[c] * y.get(c, 0) for c in x) / lengths

    judged = [*examples, *negatives]
    among_judged = np.array([[kernel(a, b) + 0.5 * (a == b) for b in judged] for a in judged])
    weights = np.linalg.solve(among_judged, [1] * len(examples) + [-1] * len(negatives))
    return {e: it * exp(2 * weights @ [kernel(e, b) for b in judged]) for e, it in scores.items()}


def expected_ranking(taxonomy, examples, negatives, peers):
    """The scores, shares and confidences of all candidates."""
    examples = sorted(examples) if len(examples) > 3 else examples
    given = [*examples, *negatives]

    def one_pass(feedback):
        runs = [by_concepts(taxonomy, examples, feedback), by_usage(peers, examples, feedback)]
        scores, shares = joined(runs, given)
        if negatives:
            scores = with_negatives(taxonomy, scores, examples, negatives)
        return runs, {e: score for e, score in scores.items() if e not in given}, shares

    _, first, _ = one_pass(None)
    runs, scores, shares = one_pass({e: (it / max(first.values())) ** 3 for e, it in first.items()})

    def coverage(run, e):
        logs = [log(0.01 + min(it, 1)) for it in run.support.get(e, [0])]
        known = len(run.known) / len(examples)
        return known * fmean(logs) + (1 - known) * log(0.01)

    def confidence(e):
        relative = {it: score / max(scores.values()) for it, score in scores.items()}
        log_odds = (
            1.42
            + 0.88 * log(relative[e])
            - 0.45 * log(sum(it**2 for it in relative.values()))
            + 0.49 * max(coverage(run, e) for run in runs)
        )
        return 1 / (1 + exp(-log_odds))

    return scores, shares, {e: confidence(e) for e in scores}


def random_peers(taxonomy, random):
    pairs = {tuple(random.sample(sorted(taxonomy.numbers), 2)) for _ in range(25)}
    return [(*pair, random.randint(1, 16) / 16) for pair in sorted(pairs)]


@pytest.mark.parametrize("case", ["concepts", "concepts and usage", "a negative"])
def test_the_default_ranks_as_its_description_says(case):
    compared = 0
    for seed in range(25):
        taxonomy, examples = random_case(seed)
        taxonomy.isa_is_extracted = seed % 3 == 0
        negatives = [examples.pop()] if case == "a negative" and len(examples) > 1 else []
        peers = random_peers(taxonomy, Random(seed)) if "usage" in case else []
        if peers:
            taxonomy.with_source(peer=peers)
        scores, shares, confidences = expected_ranking(taxonomy, examples, negatives, peers)

        ranking = taxonomy.rank(examples, negatives=negatives, limit=100)
        names = taxonomy.named(ranking.ids)
        for actual, expected in (ranking.scores, scores), (ranking.confidences, confidences):
            assert dict(zip(names, actual, strict=True)) == pytest.approx(expected, rel=1e-3), seed
        assert taxonomy.reasons(ranking) == pytest.approx(shares, rel=1e-3), seed
        compared += len(names)
    assert compared > 100
