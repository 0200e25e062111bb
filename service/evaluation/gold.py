"""Gold files: lists or queries for set completion, and rated pairs for relatedness."""

import math
import random
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from suchlike.core.errors import BadFileError
from suchlike.core.names import name_key
from suchlike.core.report import Report
from suchlike.core.workspace import temporary_workspace
from suchlike.loaders.readers.edges import WEIGHT_TITLES, pair_fields
from suchlike.loaders.readers.files import local_file, read_lines
from suchlike.loaders.readers.json_lines import read_objects
from suchlike.loaders.readers.tables import Field, Hints, TableInput, file_table, read_fields
from suchlike.loaders.readers.tables.sources import table_format
from suchlike.loaders.readers.tables.table import NO_HINTS

LIST_FIELDS = (
    Field("list", ("concept", "set", "class", "category", "group")),
    Field("member", ("entity", "item", "name", "instance")),
)
PAIR_FIELDS = (
    *pair_fields("a", "b"),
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
        size = math.ceil(self.share * len(members)) if self.share else self.examples
        size = min(size, len(members) - 1)  # something must be left to find
        for _ in range(self.queries if size > 0 else 0):
            examples = chance.sample(members, size)
            chosen = set(examples)
            yield GoldQuery(examples, [name for name in members if name not in chosen])


def read_queries(
    path: Path,
    sampling: Sampling,
    encoding: str,
    columns: Sequence[str] | None = None,
    hints: Hints = NO_HINTS,
    report: Report | None = None,
) -> list[GoldQuery]:
    """From JSON Lines of `examples` and `expected`, or of `members`, or a table of list, member."""
    chance, report = random.Random(sampling.seed), report or Report()
    queries: list[GoldQuery] = []

    def draw(members: list[str]) -> None:
        members = _once_each(members, report)
        if len(members) == 1:
            report.count("Lists with one member were left out", f'that of "{members[0]}"')
        queries.extend(sampling.draw(members, chance))

    with local_file(path) as file:
        if table_format(file) == "json":
            for line, found in read_objects(file, encoding):
                fields = {key.strip().lower(): value for key, value in found.items()}
                place = f"{file.name}, line {line}"
                if "examples" in fields:
                    examples, expected = (_names(fields, key, place) for key in GoldQuery._fields)
                    queries.append(GoldQuery(examples, expected))
                else:
                    draw(_names(fields, "members", place))
        else:
            for members in _lists(file_table(file, columns, encoding, hints), report):
                draw(members)
    if not queries:
        raise BadFileError(f"{file.name} has no query, and no list of two members or more.")
    return queries


def _lists(given: TableInput, report: Report) -> list[list[str]]:
    """The members of each list, in the order of the rows. A list's name may vary in spelling."""
    with temporary_workspace() as work:
        table = read_fields(given, LIST_FIELDS, work).rows
        rows = work.rows(f'SELECT "list", member FROM {table}')
        report.include(work.report)
    lists: dict[str, list[str]] = {}
    spellings: dict[str, dict[str, None]] = {}
    for name, member in rows:
        key = name_key(unicodedata.normalize("NFKC", name).rstrip(".:,;"))
        lists.setdefault(key, []).append(member)
        spellings.setdefault(key, {})[name] = None
    for first, *others in spellings.values():
        if others:
            example = f'"{others[0]}" for "{first}"'
            report.count("Other spellings of a list's name were merged", example, len(others))
    return list(lists.values())


def _once_each(members: list[str], report: Report) -> list[str]:
    """Answers are compared by key, so a second spelling would be expected of its own example."""
    first: dict[str, str] = {}
    for name in members:
        if name_key(name) in first:
            report.count("Repeated members of a list were left out", f'"{name}"')
        first.setdefault(name_key(name), name)
    return list(first.values())


def _names(fields: dict[str, Any], key: str, place: str) -> list[str]:
    names = fields.get(key)
    if not (
        isinstance(names, list) and names and all(isinstance(n, str) and n.strip() for n in names)
    ):
        raise BadFileError(f'{place}: "{key}" should be a list of names.')
    return names


def read_pairs(
    path: Path,
    columns: Sequence[str] | None,
    encoding: str,
    hints: Hints = NO_HINTS,
    report: Report | None = None,
) -> list[list[RatedPair]]:
    """Groups within which pairs are compared: one for a table, one for each entity for KORE."""
    with local_file(path) as file:
        if not columns and table_format(file) == "text" and (groups := _kore(file, encoding)):
            return groups
        with temporary_workspace() as work:
            rows = read_fields(file_table(file, columns, encoding, hints), PAIR_FIELDS, work).rows
            if report:
                report.include(work.report)
            return [list(map(RatedPair._make, work.rows(f"SELECT a, b, score FROM {rows}")))]


def _kore(path: Path, encoding: str) -> list[list[RatedPair]]:
    """KORE has an entity on a line, then its related ones indented, the most related first."""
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
