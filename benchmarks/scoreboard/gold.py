"""Gold files as cases, each in the tuning half or the held-out half.

With the lists' names sorted, the first, third and so on are the tuning half. Where a file has no
lists, or only one, its cases alternate in the file's order.
"""

import json
import random
import tarfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from xopen import xopen

from suchlike.core.names import name_key
from suchlike.evaluation.gold import read_pairs

SMALLEST_FOLDER = 6  # pages, so that each can have five neighbours in it
LONG_LIST = 20
MEMBERS_AMONG_STRANGERS = 4
SETS_FROM_A_LIST = 10


class Case(NamedTuple):
    given: list[str]
    expected: Any  # the keys to find, unless its reader says otherwise
    held_out: bool


def read_json_lines(path: Path) -> list[dict]:
    with xopen(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def held_out_flags(list_names: Sequence[str]) -> list[bool]:
    """Return whether each case is held out, given the name of the list that it was drawn from.

    >>> held_out_flags(["b", "a", "b", "c"]), held_out_flags(["a", "a", "a"])
    ([True, False, True, False], [False, True, False])
    """
    places = {name: place for place, name in enumerate(sorted(set(list_names)))}
    if len(places) == 1:
        return [number % 2 == 1 for number in range(len(list_names))]
    return [places[name] % 2 == 1 for name in list_names]


def keys(names: Iterable[str]) -> frozenset[str]:
    return frozenset(map(name_key, names))


def set_cases(queries: list[dict]) -> list[Case]:
    flags = held_out_flags([query.get("list", "") for query in queries])
    return [
        Case(query["examples"], keys(query["expected"]) - keys(query["examples"]), held_out)
        for query, held_out in zip(queries, flags, strict=True)
    ]


def queries(file: str, data: Path) -> list[Case]:
    return set_cases(read_json_lines(data / "gold" / file))


def three_example_queries(file: str, data: Path) -> list[Case]:
    return [case for case in queries(file, data) if len(case.given) == 3]


def long_list_queries(file: str, data: Path) -> list[Case]:
    return [case for case in queries(file, data) if len(case.expected) >= LONG_LIST]


def sets_with_strangers(file: str, numbers: Sequence[int], data: Path) -> list[Case]:
    """Draw members of each list, with each of `numbers` of names from other lists, the expected."""
    lists = {
        query["list"]: sorted(keys(query["examples"] + query["expected"]))
        for query in read_json_lines(data / "gold" / file)
    }
    chance, cases = random.Random(0), []
    for members, held_out in zip(lists.values(), held_out_flags(list(lists)), strict=True):
        others = [outside for it in lists.values() if (outside := sorted({*it} - {*members}))]
        for number in [*numbers] * SETS_FROM_A_LIST:
            strangers = [chance.choice(other) for other in chance.sample(others, number)]
            given = chance.sample(members, MEMBERS_AMONG_STRANGERS) + strangers
            cases.append(Case(given, keys(strangers), held_out))
    return cases


def table_queries(table: str, data: Path) -> list[Case]:
    """A table's sets have no names, so each is called by the member that sorts first."""
    return set_cases(
        [
            query | {"list": min(query["examples"] + query["expected"])}
            for query in read_json_lines(data / "gold/table-queries.jsonl.gz")
            if query["table"] == table
        ]
    )


def rated_pairs(file: str, data: Path) -> list[Case]:
    """`expected` is people's rating of the pair."""
    (pairs,) = read_pairs(data / "gold" / file, None, "utf-8")
    return [Case([a, b], rating, number % 2 == 1) for number, (a, b, rating) in enumerate(pairs)]


def hugo_pages(data: Path) -> dict[str, str]:
    """Return each page's Markdown by its path. `_common` holds snippets, which are no pages."""
    with tarfile.open(data / "hugo/docs.tar.gz") as archive:
        return {
            member.name.removeprefix("docs/"): archive.extractfile(member).read().decode()
            for member in archive
            if member.name.endswith(".md") and not member.name.startswith("docs/_common/")
        }


def pages_by_folder(paths: Iterable[str]) -> list[Case]:
    """Each page of a large enough folder expects the paths of that folder."""
    folders = defaultdict(list)
    for path in paths:
        folders[str(PurePosixPath(path).parent)].append(path)
    large = {folder: pages for folder, pages in folders.items() if len(pages) >= SMALLEST_FOLDER}
    return [
        Case([page], keys(pages), held_out)
        for pages, held_out in zip(large.values(), held_out_flags(list(large)), strict=True)
        for page in pages
    ]


def later_purchases(data: Path) -> list[Case]:
    """`expected` has the products that each customer bought later, by the customer's id."""
    customers = read_json_lines(data / "gold/customer-purchases.jsonl.gz")
    later = {it["customer"]: frozenset(it["later"]) for it in customers}
    asked = [it["customer"] for it in customers if it["asked"]]
    return [Case([customer], later, number % 2 == 1) for number, customer in enumerate(asked)]
