"""How `load table` grows, on generated films."""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.generators import WORDS, _names, _ranks, _words
from benchmarks.measuring import Row
from benchmarks.scale import _asked, _load
from benchmarks.setting import Setting

OPTIONS = ("--name", "title", "--id", "id", "--split", "cast,genres")


def growth(setting: Setting) -> Iterator[Row]:
    for rows in 100_000, 1_000_000:
        graph = f"{rows:,} films"
        file = write_films(setting.folder / "films.csv", rows)
        yield _load(setting, graph, "table", file, *OPTIONS)
        with file.open(encoding="utf-8") as lines:
            titles = [
                row["title"] for row, _ in zip(csv.DictReader(lines), range(200), strict=False)
            ]
        with setting.connect(graph) as kb:
            yield _asked(f"{graph}: related", kb.related, titles)
            yield _asked(
                f"{graph}: suggest", kb.suggest, [titles[at : at + 2] for at in range(100)]
            )
        file.unlink()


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
