"""Gold files: lists or queries for set completion, and rated pairs for relatedness."""

import json
import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from suchlike.core.errors import BadFileError
from suchlike.loaders.edges import FIRST_TITLES, SECOND_TITLES, WEIGHT_TITLES
from suchlike.loaders.files import read_lines, uncompressed
from suchlike.loaders.tables import Field, file_table, read_columns
from suchlike.loaders.tables.workbook import WORKBOOK_SUFFIXES

LIST_FIELDS = (
    Field("list", ("concept", "set", "class", "category", "group")),
    Field("member", ("entity", "item", "name", "instance")),
)
PAIR_FIELDS = (
    Field("a", (*FIRST_TITLES, "source")),
    Field("b", (*SECOND_TITLES, "target")),
    Field("score", (*WEIGHT_TITLES, "weight", "rating"), kind="score"),
)


class GoldQuery(NamedTuple):
    examples: list[str]
    expected: list[str]


class RatedPair(NamedTuple):
    a: str
    b: str
    score: float


class Sampling(NamedTuple):
    """How queries are drawn from a list: so many examples, or a share of it."""

    examples: int = 2
    share: float | None = None
    queries: int = 4
    seed: int = 0

    def draw(self, members: list[str], chance: random.Random) -> Iterator[GoldQuery]:
        members = list(dict.fromkeys(members))
        size = math.ceil(self.share * len(members)) if self.share else self.examples
        size = min(size, len(members) - 1)  # something must be left to find
        for _ in range(self.queries if size > 0 else 0):
            examples = chance.sample(members, size)
            chosen = set(examples)
            yield GoldQuery(examples, [name for name in members if name not in chosen])


def read_queries(path: Path, sampling: Sampling, encoding: str) -> list[GoldQuery]:
    """From JSON Lines of `examples` and `expected`, or of `members`, or a table of list, member."""
    chance = random.Random(sampling.seed)
    queries: list[GoldQuery] = []
    if uncompressed(path).suffix.lower() in (".jsonl", ".ndjson", ".json"):
        for fields, place in _objects(path, encoding):
            if "examples" in fields:
                examples, expected = (_names(fields, key, place) for key in GoldQuery._fields)
                queries.append(GoldQuery(examples, expected))
            else:
                queries += sampling.draw(_names(fields, "members", place), chance)
    else:
        lists = defaultdict(list)
        for batch in read_columns(file_table(path, None, encoding), LIST_FIELDS):
            for name, member in zip(batch["list"], batch["member"], strict=True):
                lists[name].append(member)
        queries = [query for members in lists.values() for query in sampling.draw(members, chance)]
    if not queries:
        raise BadFileError(f"{path.name} has no query, and no list of two members or more.")
    return queries


def _objects(path: Path, encoding: str) -> Iterator[tuple[dict[str, Any], str]]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.strip():
            place = f"{path.name}, line {number}"
            try:
                fields = json.loads(line)
                yield {key.strip().lower(): value for key, value in fields.items()}, place
            except (ValueError, AttributeError, RecursionError):
                raise BadFileError(f"{place}: this is not a JSON object on one line.") from None


def _names(fields: dict[str, Any], key: str, place: str) -> list[str]:
    names = fields.get(key)
    if not (
        isinstance(names, list) and names and all(isinstance(n, str) and n.strip() for n in names)
    ):
        raise BadFileError(f'{place}: "{key}" should be a list of names.')
    return names


def read_pairs(path: Path, columns: Sequence[str] | None, encoding: str) -> list[list[RatedPair]]:
    """Groups within which pairs are compared: one for a table, one for each entity for KORE."""
    if columns is None and (groups := _kore(path, encoding)):
        return groups
    batches = read_columns(file_table(path, columns, encoding), PAIR_FIELDS)
    return [
        [
            RatedPair(*pair)
            for batch in batches
            for pair in zip(batch["a"], batch["b"], batch["score"].tolist(), strict=True)
        ]
    ]


def _kore(path: Path, encoding: str) -> list[list[RatedPair]]:
    """KORE has an entity on a line, then its related ones indented, the most related first."""
    if uncompressed(path).suffix.lower() in WORKBOOK_SUFFIXES:
        return []
    groups: list[list[RatedPair]] = []
    entity = ""
    for line in read_lines(path, encoding):
        name = line.strip()
        if "\t" in name or (name and line[0].isspace() and not groups):
            return []
        if name and line[0].isspace():
            groups[-1].append(RatedPair(entity, name, -len(groups[-1])))
        elif name:
            entity = name
            groups.append([])
    ranked = [group for group in groups if group]
    return ranked if 2 * len(ranked) >= len(groups) else []
