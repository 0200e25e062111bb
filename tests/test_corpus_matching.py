import random
import re

import pytest

from suchlike.loaders.features.corpus import matching


@pytest.mark.parametrize("threshold", [0, 10**6])
@pytest.mark.parametrize("words", [0, 400])
def test_every_spelling_is_found_with_one_automaton_or_one_for_each_text(
    monkeypatch, threshold, words
):
    monkeypatch.setattr(matching, "ONE_AUTOMATON_UP_TO", threshold)
    chance = random.Random(0)

    def phrase(length):
        return " ".join(chance.choices(["a", "bb", "é", "c ", "dd", "e", "f"], k=length)).strip()

    spellings = sorted({f" {phrase(chance.randint(1, 5))} ".encode() for _ in range(600)})
    text = f" {phrase(words)} ".encode()
    expected = {
        (line, match.start(), match.start() + len(spelling))
        for line, spelling in enumerate(spellings)
        for match in re.finditer(b"(?=%b)" % spelling, text)
    }
    assert bool(expected) == bool(words)
    found = matching.Matcher(b"\n".join(spellings) + b"\n").find(text)
    assert sorted(zip(*(column.tolist() for column in found), strict=True)) == sorted(expected)
