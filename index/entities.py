"""What each source calls an entity. Its row lists those claims, the preferred spelling first."""

from collections.abc import Iterable
from enum import IntFlag
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from suchlike.core.names import name_key
from suchlike.index.lists import Ids, IdSet, as_ids
from suchlike.index.packing import PackedTable, Packer

if TYPE_CHECKING:
    from suchlike.core.workspace import Table

NAMES, SORTED_RUNS = "names", "sorted_runs"
NAMESAKES = "namesakes"  # in a source's totals: how many of its entities repeat another's name

# Between the fields of a claim, and after it. Python counts both as spaces, so no key holds them.
FIELD, CLAIM_END = "\x1f", "\x1e"

CLAIM_COLUMNS = (
    "id INTEGER, key VARCHAR, name VARCHAR, url VARCHAR, source INTEGER, degree INTEGER,"
    " flags INTEGER"
)
NO_SOURCE = 0  # the claim is an edit's
REMEMBERED_KEYS = 100_000


class Flag(IntFlag):
    """What sort of spelling an entry is, and which questions have data for its entity."""

    ALIAS = 1
    URL = 2
    PART = 4  # the last words of a title, so that "pitt" completes to Brad Pitt
    HAS_CONCEPTS = 8
    HAS_MEMBERS = 16
    RELATABLE = 32
    HAS_INSTANCES = 64
    HAS_SET_FEATURES = 128


_ALIAS = int(Flag.ALIAS)


class Claim(NamedTuple):
    """One source's name or alias for an entity."""

    name: str
    url: str
    source: int
    degree: int
    flags: int

    @property
    def is_alias(self) -> bool:
        return bool(self.flags & _ALIAS)


_FIELDS = len(Claim._fields)
_URL, _SOURCE = map(Claim._fields.index, ("url", "source"))


def on_one_line(column: str) -> str:
    """Return SQL that replaces the separators of fields and rows in a column with spaces."""
    for character in FIELD, CLAIM_END, "\n":
        column = f"replace({column}, chr({ord(character)}), ' ')"
    return column


def pack_names(packer: Packer, claims: "Table") -> None:
    """Pack each entity's claims: a page's title first, then a natural spelling, then by degree."""
    query = f"""
        SELECT id AS owner, degree,
               concat({on_one_line("name")}, '{FIELD}', {on_one_line("url")}, '{FIELD}', source,
                      '{FIELD}', degree, '{FIELD}', flags, '{CLAIM_END}') AS text,
               CASE WHEN flags & {Flag.ALIAS} > 0 THEN 8
                    WHEN flags & {Flag.RELATABLE} > 0 AND url IS NOT NULL THEN 0 ELSE 4 END
               + 2 * contains(name, '_')::INTEGER + (name = key)::INTEGER AS drawbacks
        FROM {claims}
    """
    packer.texts(NAMES, query, "drawbacks, degree DESC, text")


def pack_sorted_runs(packer: Packer, ranked: "Table") -> None:
    """Store the ids at which the order of ids stops being alphabetical.

    A load numbers its new entities alphabetically, so there is about one for each load.
    """
    by_id = packer.work.columns(f"SELECT id, rank FROM {ranked} ORDER BY id")
    breaks = by_id["id"][1:][by_id["rank"][1:] < by_id["rank"][:-1]]
    packer.whole(SORTED_RUNS, breaks.astype("<u4").tobytes())


class Entities:
    """The names of one version's entities, whatever the edits have hidden or merged."""

    def __init__(
        self, base: PackedTable, overlay: PackedTable, changed: IdSet, own_names: dict[int, str]
    ) -> None:
        self._base, self._overlay, self._changed = base, overlay, changed
        self._own_names, self._own = own_names, IdSet(as_ids(own_names))
        self._keys: dict[int, str] = {}

    def names(self, ids: list[int]) -> list[str]:
        """Return the preferred spellings, with an empty one for an id that is not in the graph."""
        return [_fields(row, most=1)[0] for row in self._rows(ids)]

    def expect(self, wanted: Iterable[Ids]) -> None:
        self._base.expect(wanted)

    def claims(self, ids: list[int]) -> list[list[Claim]]:
        return [_claims(_fields(row)) for row in self._rows(ids)]

    def sources(self, ids: list[int]) -> list[list[int]]:
        """Return the source number of each of each entity's claims."""
        return [list(map(int, _fields(row)[_SOURCE::_FIELDS])) for row in self._rows(ids)]

    def urls(self, ids: list[int]) -> list[str]:
        """Return each entity's first URL, or an empty string."""
        return [next(filter(None, _fields(row)[_URL::_FIELDS]), "") for row in self._rows(ids)]

    def ids(self) -> Ids:
        """Return the ids of all entities, in the order of their blocks."""
        unchanged = (ids[~self._changed.has(ids)] for ids in self._base.ids())
        return np.concatenate([*unchanged, *self._overlay.ids(), as_ids(self._own_names)])

    def keys(self, ids: list[int]) -> list[str]:
        known = self._keys
        if missing := [number for number in ids if number not in known]:
            known.update(zip(missing, map(name_key, self.names(missing)), strict=True))
            if len(known) > REMEMBERED_KEYS:
                self._keys = {}
        return [known[number] for number in ids]

    def alphabetical(self, ids: Ids, limit: int, breaks: Ids) -> Ids:
        """Return the indices in `ids` of the `limit` first names. `breaks` start sorted runs."""
        order = ids.argsort()
        ascending = ids[order]
        runs = breaks.searchsorted(ascending, "right")
        if self._changed or self._own:
            is_new = self._changed.has(ascending) | self._own.has(ascending)
            runs[is_new] = -1 - np.arange(np.count_nonzero(is_new))
        if len(ids) < 2 or (runs == runs[0]).all():
            return order[:limit]
        if len(ids) > limit:  # only the first of each run can be among the first of all
            by_run = runs.argsort(kind="stable")
            within_run = np.arange(len(ids)) - runs[by_run].searchsorted(runs[by_run])
            order = order[np.sort(by_run[within_run < limit])]
        keys = self.keys(ids[order].tolist())
        return order[sorted(range(len(keys)), key=keys.__getitem__)[:limit]]

    def _rows(self, ids: list[int]) -> list[bytes]:
        rows = self._base.rows(ids)
        if self._changed and (places := [at for at, it in enumerate(ids) if it in self._changed]):
            for at, row in zip(places, self._overlay.rows([ids[at] for at in places]), strict=True):
                rows[at] = row
        if self._own_names and not all(rows):
            rows = [row or self._own_row(number) for number, row in zip(ids, rows, strict=True)]
        return rows

    def _own_row(self, number: int) -> bytes:
        name = self._own_names.get(number)
        return (
            (FIELD.join([name, "", str(NO_SOURCE), "1", "0"]) + CLAIM_END).encode() if name else b""
        )


def _fields(row: bytes, most: int = -1) -> list[str]:
    """Split an entity's row into the fields of its claims, end to end, and then the remainder."""
    return row.decode().replace(CLAIM_END, FIELD).split(FIELD, most)


def _claims(fields: list[str]) -> list[Claim]:
    claims = (fields[first : first + _FIELDS] for first in range(0, len(fields) - 1, _FIELDS))
    return [Claim(name, url, *map(int, numbers)) for name, url, *numbers in claims]


def abilities(claims: Iterable[Claim]) -> int:
    """Return the union of the flags that say which questions have data for an entity."""
    flags = 0
    for claim in claims:
        flags |= claim.flags
    return flags & ~_ALIAS
