"""Types and their subtypes. Only the stated edges are packed, and a question follows them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from suchlike.index.edges import CHILDREN, INSTANCES, PARENTS, TYPES
from suchlike.index.lists import Reader, as_ids
from suchlike.index.packing import Packer
from suchlike.index.records import WEIGHTED

if TYPE_CHECKING:
    from suchlike.core.workspace import Table

TYPE_SIZES = "type_sizes"


def pack_hierarchy(packer: Packer, types: "Table", subtypes: "Table") -> None:
    """Pack the edges (id, type) and (id, parent), and roughly how many instances each type has."""
    if not len(types) and not len(subtypes):
        return
    work = packer.work
    for direction, edges, owner, other in (
        (TYPES, types, "id", "type"),
        (INSTANCES, types, "type", "id"),
        (PARENTS, subtypes, "id", "parent"),
        (CHILDREN, subtypes, "parent", "id"),
    ):
        query = f"SELECT DISTINCT {owner} AS owner, {other} AS id, 1 AS weight FROM {edges}"
        packer.lists(direction.table, query, "id", WEIGHTED)
    sizes = type_sizes(
        dict(work.rows(f"SELECT type, count(DISTINCT id) FROM {types} GROUP BY type")),
        work.rows(f"SELECT DISTINCT id, parent FROM {subtypes}"),
        most=work.value(f"SELECT count(DISTINCT id) FROM {types}"),
    )
    packer.records(TYPE_SIZES, np.array(sorted(sizes.items()), WEIGHTED))


def type_sizes(
    direct: dict[int, int], subtypes: Iterable[tuple[int, ...]], most: int
) -> dict[int, int]:
    """Each type's instances with those of its subtypes, counted once for each way up.

    That keeps the cost linear, and the sizes only weigh types against each other.

    >>> type_sizes({1: 2, 2: 3}, [(1, 0), (2, 0), (0, 9)], most=5)
    {1: 2, 2: 3, 0: 5, 9: 5}
    """
    sizes, parents, waiting = dict(direct), defaultdict(list), Counter[int]()
    for child, parent in subtypes:
        parents[child].append(parent)
        waiting[parent] += 1
    ready = [child for child in parents if not waiting[child]]
    while ready:
        child = ready.pop()
        for parent in parents.pop(child, ()):
            sizes[parent] = min(sizes.get(parent, 0) + sizes.get(child, 0), most)
            waiting[parent] -= 1
            if not waiting[parent]:
                ready.append(parent)
    return sizes


def reachable(read: Reader, starts: Iterable[int]) -> dict[int, list[int]]:
    """Where one step leads from each id that some ids lead to. A level costs one read."""
    steps: dict[int, list[int]] = {}
    level = list(dict.fromkeys(starts))
    while level:
        lengths, records = read(as_ids(level))
        ends, bounds = records["id"].tolist(), [0, *lengths.cumsum().tolist()]
        for number, first, last in zip(level, bounds, bounds[1:], strict=False):
            steps[number] = ends[first:last]
        level = [end for end in dict.fromkeys(ends) if end not in steps]
    return steps
