"""The default model against a slow, literal reading of `docs/set-models.md`."""

from collections import Counter
from math import exp, log, prod, sqrt
from statistics import fmean, pstdev

import pytest
from memory_taxonomy import random_case

pytestmark = pytest.mark.filterwarnings("error")


def geometric_mean(values):
    return prod(values) ** (1 / len(values))


def in_parts(weights):
    return {key: weight / (sum(weights.values()) or 1) for key, weight in weights.items()}


def agreement(examples, supports):
    """Each example's support is given. More than three are dealt into three groups by name."""
    dealt = sorted(examples)
    groups = [sum(supports[e] for e in dealt[at::3]) for at in range(min(len(dealt), 3))]
    return geometric_mean([0.06 + group / sum(groups) for group in groups])


def by_concepts(taxonomy, examples, negatives=()):
    """The scores, and for each candidate its terms. The graphs are too small for any limit."""
    given, lenience = [*examples, *negatives], 0.6 if negatives else 1
    n, numbers = taxonomy.counts, taxonomy.numbers
    examples = [e for e in examples if any(entity == e for entity, _ in n)]

    def w(e, c):
        return log(1 + n.get((e, c), 0))

    def total(e):
        return sum(w(e, c) for c in numbers)

    def stored(field, e):
        return float(taxonomy.profiles[field][numbers[e]])

    members = {c: [e for e in numbers if w(e, c)] for c in numbers}
    breadth = {c: sum(w(e, c) for e in numbers) for c in numbers}
    coverage = {c: sum(e in members[c] for e in examples) for c in numbers}
    read = [c for c in numbers if 0 < coverage[c] < len(members[c])]
    candidates = [e for e in numbers if any(w(e, c) for c in read)]
    if not read:
        return {}, {}, examples

    def vote(e, c):
        return coverage[c] ** 2 * w(e, c) ** 1.5 / sqrt(total(e)) / len(members[c]) ** 0.7

    def difference(field, e):
        return stored(field, e) - fmean(stored(field, it) for it in examples if it in candidates)

    first, fit = {}, {}
    for e in candidates:
        supports = {it: sum(vote(it, c) * w(e, c) for c in read) for it in examples}
        distance = (
            0.85 * abs(difference("head_share", e)) / 255
            + abs(difference("concept_share", e)) / 255
            + 0.33 * abs(difference("words", e))
            + lenience * 0.25 * max(-difference("log_weight", e), 0)
            + lenience * 0.27 * stored("log_weight", e)
        )
        first[e] = sum(supports.values())
        fit[e] = agreement(examples, supports) ** 1.5 * exp(-distance)

    voices = {
        e: (first[e] * fit[e]) ** 4 / exp(stored("log_weight", e) / 2)
        for e in candidates
        if e not in given
    }
    own = in_parts({c: sum(vote(e, c) for e in examples) for c in read})
    echo = in_parts({c: sum(voices[e] * w(e, c) for e in voices) / breadth[c] ** 1.1 for c in read})
    shared = [c for c in read if coverage[c] == len(examples)]
    tightness = max(
        [0, *(geometric_mean([w(e, c) for e in examples]) / breadth[c] ** 0.6 for c in shared)]
    )
    echo_weight = 1.5 * min(3 / (len(examples) + len(negatives)), 1) ** 2
    power = min(1 + 2 * tightness, 2)
    weights = in_parts({c: (own[c] + echo_weight * echo[c]) ** power for c in read})
    terms = {e: {("concept", c): weights[c] * w(e, c) for c in read if w(e, c)} for e in candidates}
    return {e: sum(terms[e].values()) * fit[e] for e in candidates}, terms, examples


def joined(bodies, examples, taxonomy_weight=1):
    """The scores, and the shares by candidate, kind and feature. The first body is the taxonomy."""
    bodies = [
        (scores, terms, len(known) * (1 if at else taxonomy_weight))
        for at, (scores, terms, known) in enumerate(bodies)
        if scores
    ]
    gains, shares = Counter(), Counter()
    for scores, terms, weight in bodies:
        leaders = sorted(score for e, score in scores.items() if e not in examples)[-10:]
        usual = fmean(leaders or [max(scores.values())])
        for e, score in scores.items():
            gain = weight * log(1 + score / usual / 0.05)
            gains[e] += gain
            for feature, part in in_parts(terms.get(e, {})).items():
                shares[e, *feature] += gain * part
    shares = {key: part / gains[key[0]] for key, part in shares.items() if key[0] not in examples}
    if len(bodies) == 1:
        return bodies[0][0], shares
    whole = sum(weight for _, _, weight in bodies)
    return {e: 0.05 * (exp(gain / whole) - 1) for e, gain in gains.items()}, shares


def confidences(scores, examples):
    best = max(scores.get(e, 0) for e in examples)
    own = [log(max(scores.get(e, 0), best / exp(4))) for e in examples]
    others = {e: score for e, score in scores.items() if e not in examples}
    top = max(others.values())
    factor = 2 * min(top / exp(fmean(own)), 1) ** 1.5 * exp(-pstdev(own))
    return {e: 1 / (1 + top / (factor * score)) for e, score in others.items()}


def test_the_default_scores_as_its_description_says():
    compared = 0
    for seed in range(25):
        taxonomy, examples = random_case(seed)
        scores, shares = joined([by_concepts(taxonomy, examples)], examples)
        ranking = taxonomy.rank(examples, limit=100)
        names = taxonomy.named(ranking.ids)
        expected = {e: score for e, score in scores.items() if e not in examples}
        assert dict(zip(names, ranking.scores, strict=True)) == pytest.approx(expected, rel=1e-4)
        assert taxonomy.reasons(ranking) == pytest.approx(shares, rel=1e-4), seed
        if names:
            actual = dict(zip(names, ranking.confidences, strict=True))
            assert actual == pytest.approx(confidences(scores, examples), rel=1e-4), seed
        compared += len(names)
    assert compared > 100
