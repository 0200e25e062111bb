"""Seeded taxonomies and corpora, with degrees about as skewed as the real files'."""

import csv
import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HEARST_EDGES = 431_684
WIKISPEEDIA_PAGES = 4_598
WORDS = 50_021  # a prime


def _words(random: np.random.Generator) -> NDArray[np.object_]:
    syllables = [
        a + b + c for a in "bcdfghklmnprstvz" for b in "aeiou" for c in ["", "n", "r", "l"]
    ]
    first, second, third = random.choice(np.array(syllables, object), (3, 2 * WORDS))
    third[random.random(len(third)) < 0.5] = ""
    return np.array(list(dict.fromkeys(first + second + third))[:WORDS], object)


def _ranks(random: np.random.Generator, size: int, among: int, power: float, shift: int) -> NDArray:
    """Numbers below `among`, each as likely as (rank + shift) ** -power."""
    low, high = shift ** (1 - power), (among + shift) ** (1 - power)
    return (random.uniform(low, high, size) ** (1 / (1 - power)) - shift).astype(np.int64)


def _names(words: NDArray, numbers: NDArray, joint: str) -> NDArray[np.object_]:
    """Two words, different for each number."""
    return words[(numbers // WORDS + numbers * 7919) % WORDS] + joint + words[numbers % WORDS]


def write_taxonomy(path: Path, edges: int, seed: int = 0) -> Path:
    """As in Hearst, most entities have one concept, and 1% of the concepts have half the edges."""
    random = np.random.default_rng(seed)
    words = _words(random)
    with path.open("w", encoding="utf-8") as file:
        for start in range(0, edges, 1_000_000):
            size = min(edges - start, 1_000_000)
            entities = _ranks(random, size, int(1.5 * edges), 0.83, 12)
            concepts = 3 * _ranks(random, size, edges // 3, 0.97, 6)  # some are entities too
            counts = (2 * random.pareto(1.2, size) + 2).astype(np.int64).astype(str).astype(object)
            lines = (
                _names(words, entities, "_") + "\t" + _names(words, concepts, "_") + "\t" + counts
            )
            file.write("\n".join(lines) + "\n")
    return path


def write_corpus(path: Path, pages: int, seed: int = 0) -> Path:
    """As in Wikispeedia, a page has about 19 kB of text, 26 links and more unlinked mentions."""
    random = np.random.default_rng(seed)
    words = _words(random)
    titles = np.array([name.title() for name in _names(words, np.arange(pages), " ")], object)
    phrases = np.array(
        [" ".join(words[_ranks(random, 8, WORDS, 0.99, 3)]) for _ in range(20_000)], object
    )
    with path.open("w", encoding="utf-8") as file:
        for number, title in enumerate(titles):
            size = random.lognormal(0, 0.75)
            popular = _ranks(random, int(50 * size) + 2, pages, 0.8, 8)
            nearby = (number + random.integers(-60, 60, int(15 * size) + 1)) % pages
            named = titles[random.permutation(np.concatenate([popular, nearby]))]
            middles = random.choice(phrases, int(95 * size) + len(named) // 8 + 1)
            slots = random.random(len(middles)) < 0.8
            middles[slots] = random.choice(named, slots.sum())
            sentences = "The " + random.choice(phrases, len(middles)) + " of " + middles
            sentences += " was " + random.choice(phrases, len(middles)) + "."
            kind = words[_ranks(random, 1, pages // 20 + 1, 0.8, 3)[0]]
            opening = f"{title} is a {kind}. There are {kind}s such as {named[0]} and {named[1]}."
            page = {
                "title": title,
                "text": " ".join([opening, *sentences]),
                "links": sorted(set(named[: int(21 * size) + 1])),
                "categories": [kind.title()],
            }
            file.write(json.dumps(page) + "\n")
    return path


def write_films(path: Path, rows: int, seed: int = 0) -> Path:
    """A film has a director, three actors, two genres, a country, two numbers and an address."""
    random = np.random.default_rng(seed)
    words = _words(random)

    def people(among: int):
        return _names(words, 2 * rows + _ranks(random, rows, among, 0.6, 50), " ")

    def few(among: int):
        return words[_ranks(random, rows, among, 0.9, 2)]

    ids = np.char.add("f", np.arange(rows).astype(str)).astype(object)
    columns = {
        "id": ids,
        "title": _names(words, random.integers(0, 2 * rows, rows), " "),
        "director": people(rows // 5),
        "cast": people(rows // 2) + "|" + people(rows // 2) + "|" + people(rows // 2),
        "genres": few(25) + "|" + few(25),
        "country": words[WORDS - 1 - _ranks(random, rows, 100, 0.99, 1)],
        "year": random.integers(1920, 2025, rows),
        "budget": random.lognormal(15, 1.5, rows).astype(np.int64),
        "url": "https://example.org/" + ids,
    }
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))
    return path
