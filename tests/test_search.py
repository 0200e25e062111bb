"""Look-up and search over enough names to span many packed rows, against plain Python."""

import random
import string
from collections import Counter

import pytest
from graphs import names

import suchlike


@pytest.fixture(scope="module")
def degrees():
    chance = random.Random(1)
    words = {"".join(chance.choices("abcdelmnrst", k=chance.randint(5, 9))) for _ in range(6000)}
    return {word: int(chance.paretovariate(1.5)) % 40 + 1 for word in sorted(words)}


@pytest.fixture(scope="module")
def kb(new_graph, degrees):
    kb = new_graph()
    kb.load_isa([(word, f"#{n}") for word, degree in degrees.items() for n in range(degree)])
    return kb


def test_every_name_is_found(kb, degrees):
    answer = kb.suggest(next(iter(degrees)), within=list(degrees), limit=10_000, reasons=0)
    assert answer.unknown == []
    assert len(answer) == len(degrees) - 1


@pytest.mark.parametrize("prefix", ["a", "t", "me", "sta"])
def test_completions_are_the_best_connected(kb, degrees, prefix):
    best = Counter({word: n for word, n in degrees.items() if word.startswith(prefix)})
    found = [match.name for match in kb.search(prefix) if match.match == "prefix"]
    assert [degrees[name] for name in found] == [n for _, n in best.most_common(10)]


def test_one_typing_error_anywhere_is_forgiven(kb, degrees):
    chance = random.Random(2)
    for word in chance.sample([word for word in degrees if len(word) > 6], 80):
        at, letter = chance.randrange(len(word) - 1), chance.choice(string.ascii_lowercase)
        typed = word[:at] + chance.choice(
            [
                word[at + 1 :],
                letter + word[at:],
                letter + word[at + 1 :],
                word[at + 1] + word[at] + word[at + 2 :],
            ]
        )
        assert word in names(kb.search(typed, limit=30)), typed


def test_the_cache_stays_within_its_bound_and_changes_no_answer(kb, driver, degrees):
    with suchlike.connect(driver, graph=kb.graph, cache_mb=1) as small:
        cache = small.database._cache
        cache.capacity = 50_000
        sizes = []
        for word in list(degrees)[::500]:
            assert small.suggest(word) == kb.suggest(word)
            assert small.search(word) == kb.search(word)
            sizes.append(sum(len(it) for held in cache._tables.values() for it in [*held.values()]))
        assert 0 < max(sizes) <= 50_000
