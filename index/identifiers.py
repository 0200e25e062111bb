"""What a source knows its entities by: a row's or a node's id, or a page's path.

The source's details give each entity's identifier. Its table `identifiers` is the way back: a
hash table whose row lists the entities with that hash.
"""

import re
import zlib
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from suchlike.core.names import name_key
from suchlike.index.blocks import BlockCache
from suchlike.index.entities import NAMESAKES, Entities
from suchlike.index.features import DETAIL
from suchlike.index.packing import PackedTable, Packer
from suchlike.index.records import WEIGHTED
from suchlike.index.version import StoredSource

if TYPE_CHECKING:
    from suchlike.core.workspace import Table

IDENTIFIERS = "identifiers"
SHARED = "shared paths"  # in a source's totals: how many entities have a path that is no identifier
ID, PATH, TABLE = "id", "path", "table"  # the details that identify an entity

_WHOLE_NUMBER = r"^(-?[0-9]+)\.0+$"  # as pandas writes a column of numbers that has a blank
_ELEMENT_ID = re.compile(r"\d+:[0-9a-f-]{36}:\d+")


class Identifier(NamedTuple):
    source: str
    table: str  # empty unless the source has several tables, each with ids of its own
    text: str
    is_path: bool = False

    @property
    def ref(self) -> str:
        """The string that finds the entity.

        >>> Identifier("films.csv", "", "17").ref, Identifier("shop", "customer", "15030").ref
        ('films.csv:17', 'shop/customer:15030')
        """
        return f"{self.source}{'/' if self.table else ''}{self.table}:{self.text}"

    @property
    def is_element_id(self) -> bool:
        """Whether Neo4j chose it, in which case a graph that is built again deals it out anew."""
        return bool(_ELEMENT_ID.fullmatch(self.text))

    @property
    def is_permanent(self) -> bool:
        """Whether the thing keeps it for life. A page loses its path when its file is moved."""
        return not (self.is_path or self.is_element_id)


def canonical(text: str) -> str:
    """
    >>> canonical("17.0"), canonical("007"), canonical("1.10")
    ('17', '007', '1.10')
    """
    return re.sub(_WHOLE_NUMBER, r"\1", text) if text.endswith("0") else text


def identifying_detail(details: Container[str]) -> str | None:
    return next((name for name in (ID, PATH) if name in details), None)


def unique_identifiers(details: Mapping[str, "Table"]) -> "Table | None":
    """Return a table (entity, scope, text) of a staged source's identifiers, if it has any.

    A path that several pages share, as those of one JSON Lines file do, identifies none of them.
    """
    if not (detail := identifying_detail(details)):
        return None
    work = details[detail].work
    texts, scopes = (
        f"(SELECT entity, min(text) AS text FROM {table} WHERE text != '' GROUP BY entity)"
        for table in (details[detail], details.get(TABLE, f"(FROM {details[detail]} LIMIT 0)"))
    )
    stated = f"""
        SELECT entity, coalesce(scopes.text, '') AS scope,
               regexp_replace(texts.text, '{_WHOLE_NUMBER}', '\\1') AS text
        FROM {texts} AS texts LEFT JOIN {scopes} AS scopes USING (entity)
    """
    return work.table(f"FROM ({stated}) QUALIFY count(*) OVER (PARTITION BY scope, text) = 1")


def pack_identity(
    packer: Packer, entities: "Table", details: Mapping[str, "Table"]
) -> dict[str, float]:
    """Pack a source's hash table, and return what its totals should say of it and of namesakes."""
    work = packer.work
    totals = {
        NAMESAKES: work.value(f"SELECT count(*) - count(DISTINCT hash(name)) FROM {entities}")
    }
    if (identifiers := unique_identifiers(details)) is not None:
        hashed = work.empty("owner INTEGER, id INTEGER")
        for batch in work.batches(f"SELECT entity, text FROM {identifiers}"):
            hashed.append(owner=np.array(list(map(_hash, batch["text"]))), id=batch["entity"])
        packer.lists(IDENTIFIERS, f"SELECT *, 1 AS weight FROM {hashed}", "id", WEIGHTED)
        totals[SHARED] = len(details[ID if ID in details else PATH]) - len(identifiers)
        hashed.drop()
        identifiers.drop()
    return totals


def _hash(text: str) -> int:
    return zlib.crc32(name_key(text).encode(errors="replace")) >> 1


class SourceIdentifiers:
    """The identifiers of one source, whatever the edits have hidden or merged."""

    def __init__(self, cache: BlockCache, source: StoredSource) -> None:
        self.name, self.number, pack = source.name, source.number, source.pack
        self._are_paths = DETAIL + ID not in pack.tables
        self._texts = PackedTable(cache, pack, DETAIL + (PATH if self._are_paths else ID))
        self._tables = PackedTable(cache, pack, DETAIL + TABLE)
        self._by_hash = PackedTable(cache, pack, IDENTIFIERS)
        self._has_shared = bool(pack.totals.get(SHARED))

    def of(self, entities: list[int]) -> list[Identifier | None]:
        texts = list(map(canonical, self._texts.texts(entities)))
        if self._has_shared:
            listed = zip(entities, texts, self._with_hash_of(texts), strict=True)
            texts = [text if entity in own else "" for entity, text, own in listed]
        rows = zip(self._tables.texts(entities), texts, strict=True)
        return [
            Identifier(self.name, table, text, self._are_paths) if text else None
            for table, text in rows
        ]

    def all(self) -> Iterator[tuple[list[int], list[Identifier | None]]]:
        """Every entity that has an identifier, in batches."""
        for entities in self._texts.ids():
            yield entities.tolist(), self.of(entities.tolist())

    def find(self, texts: Sequence[str]) -> Iterator[tuple[int, int, Identifier]]:
        """Yield (index in `texts`, entity, identifier) for each match, in any letter case."""
        hits = [(index, it) for index, own in enumerate(self._with_hash_of(texts)) for it in own]
        identifiers = self.of([entity for _, entity in hits]) if hits else []
        for (index, entity), identifier in zip(hits, identifiers, strict=True):
            if identifier and name_key(identifier.text) == name_key(texts[index]):
                yield index, entity, identifier

    def _with_hash_of(self, texts: Sequence[str]) -> list[list[int]]:
        rows = self._by_hash.rows(list(map(_hash, texts)))
        return [np.frombuffer(row, WEIGHTED)["id"].tolist() if row else [] for row in rows]


class Identifiers:
    """The identifiers of all the sources of one version."""

    def __init__(
        self, cache: BlockCache, sources: Sequence[StoredSource], entities: Entities
    ) -> None:
        self._entities = entities
        self.sources = {
            source.name: SourceIdentifiers(cache, source)
            for source in sources
            if IDENTIFIERS in source.pack.tables
        }

    def __bool__(self) -> bool:
        return bool(self.sources)

    def of(self, entities: list[int]) -> list[Identifier | None]:
        """Return each entity's identifier in the first source that gives it one."""
        found: dict[int, Identifier | None] = dict.fromkeys(entities)
        claiming = None
        if len(self.sources) > 1:
            claiming = {number for own in self._entities.sources(entities) for number in own}
        for source in self.sources.values():
            if claiming is None or source.number in claiming:
                lacking = [entity for entity, identifier in found.items() if not identifier]
                found.update(zip(lacking, source.of(lacking), strict=True))
        return [found[entity] for entity in entities]

    def entities_of(self, identifiers: Sequence[Identifier]) -> dict[Identifier, int]:
        """Return the entity that has each of the identifiers, omitting those that none has."""
        wanted: dict[str, set[str]] = {}
        for identifier in identifiers:
            wanted.setdefault(identifier.source, set()).add(identifier.text)
        return {
            identifier: entity
            for name in wanted.keys() & self.sources.keys()
            for _, entity, identifier in self.sources[name].find(list(wanted[name]))
        }
