"""A source's features by kind, in both directions, and its details. No later load rewrites them.

For a kind, `KIND.features` has a row for each entity and `KIND.holders` one for each feature.
Features that are not entities have `KIND.labels`, and `KIND.leading_to` lists those that lead to
each entity, so that an edit of that entity can reach them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from suchlike.index.blocks import BlockCache
from suchlike.index.entities import FIELD, Entities
from suchlike.index.kinds import KINDS, Kind
from suchlike.index.lists import Ids, Lists, Reader, Remembered, as_ids
from suchlike.index.packing import PackedTable, Packer, lists_as_table
from suchlike.index.records import WEIGHTED
from suchlike.index.rules import Fates, ListRules, Rules
from suchlike.index.version import StoredSource

if TYPE_CHECKING:
    from suchlike.core.workspace import Table, Workspace

DETAIL = "detail."
BYTES = ".bytes"  # ends the name of a detail that holds bytes, one value for each entity
CUT_HOLDERS = "cut."  # in a pack's totals: the kind's holders are not just its rows reversed
CELLS = "cells"  # the detail that holds a row's cells, each as a title and a value
TITLE_END, CELL_END = "\t", "\n"  # readers leave no control character in either
POSITION_STEPS = 255  # a quantity's weight is from 1 to this, so that it rounds to one byte
REMEMBERED_SHARE = 32  # each table of edited rows may take this part of the cache's size

Cells = dict[str, list[str]]  # a row's values, by the title of their column


@dataclass(frozen=True)
class Features:
    """The features of one kind. A weight is a count, as the stage damped and scaled it."""

    kind: Kind
    rows: "Table"  # entity, feature, weight
    # For a kind whose features are not entities: feature, label and subject. The subject is the
    # entity that the feature leads to, as in "director: Nolan", or NULL. The label has no part of
    # the subject's name.
    labels: "Table | None" = None
    # The rows in which a feature's holders are looked up, where those are cut otherwise.
    holders: "Table | None" = None


def pack_features(packer: Packer, features: Features) -> dict[str, float]:
    """Pack one kind, and give what the pack's totals should say of it."""
    name = features.kind.name
    totals = {name: packer.work.value(f"SELECT count(DISTINCT entity) FROM {features.rows}")}
    holders = features.rows if features.holders is None else features.holders
    for table, rows, owner, other in (
        ("features", features.rows, "entity", "feature"),
        ("holders", holders, "feature", "entity"),
    ):
        if rows is features.rows and not totals[name]:
            continue
        query = f"SELECT {owner} AS owner, {other} AS id, weight::FLOAT AS weight FROM {rows}"
        packer.lists(f"{name}.{table}", query, "weight DESC, id", WEIGHTED)
    if (labels := features.labels) is not None:
        texts = f"SELECT feature AS owner, concat(subject, '{FIELD}', label) AS text FROM {labels}"
        packer.texts(f"{name}.labels", texts)
        leading = f"""SELECT subject AS owner, feature AS id, 1 AS weight FROM {labels}
                      WHERE subject IS NOT NULL"""
        packer.lists(f"{name}.leading_to", leading, "id", WEIGHTED)
    return totals if features.holders is None else totals | {CUT_HOLDERS + name: 1}


def pack_details(packer: Packer, name: str, details: "Table") -> None:
    if name.endswith(BYTES):
        packer.blobs(DETAIL + name, f"SELECT entity AS owner, text FROM {details}")
        return
    query = (
        f"SELECT entity AS owner, min(text) AS text FROM {details} WHERE text != '' GROUP BY ALL"
    )
    packer.texts(DETAIL + name, query)


def decode_cells(text: str) -> Cells:
    r"""
    >>> decode_cells("year\t1975\ncast\tRoy Scheider\ncast\tRobert Shaw\n")
    {'year': ['1975'], 'cast': ['Roy Scheider', 'Robert Shaw']}
    """
    cells: Cells = {}
    for cell in text.split(CELL_END)[:-1]:
        title, _, value = cell.partition(TITLE_END)
        cells.setdefault(title, []).extend([value] if value else [])
    return cells


class SourceFeatures:
    """The features of one source, as the edits leave them."""

    def __init__(
        self, cache: BlockCache, stored: StoredSource, entities: Entities, rules: Rules
    ) -> None:
        self.stored, self.name = stored, stored.name
        self.size = stored.counts.get("entities", 0)
        self._cache, self._entities, self._rules = cache, entities, rules
        self._tables: dict[str, PackedTable] = {}
        self._readers: dict[str, tuple[Reader, Reader]] = {}

    @cached_property
    def kinds(self) -> list[Kind]:
        return [it for it in KINDS.values() if f"{it.name}.features" in self.stored.pack.tables]

    @property
    def stored_kinds(self) -> list[Kind]:
        """Its kinds, and those of which it has only labels."""
        tables = self.stored.pack.tables
        return [it for it in KINDS.values() if it in self.kinds or f"{it.name}.labels" in tables]

    @cached_property
    def detail_names(self) -> list[str]:
        return [it.removeprefix(DETAIL) for it in self.stored.pack.tables if it.startswith(DETAIL)]

    @property
    def totals(self) -> dict[str, float]:
        """For each kind's name, how many entities have features of it."""
        return self.stored.pack.totals

    def features(self, kind: Kind, entities: Ids) -> Lists:
        """Each entity's features, the heaviest first."""
        return self._both_ways(kind)[0](entities)

    def holders(self, kind: Kind, features: Ids) -> Lists:
        """The entities that have each feature, the heaviest first."""
        return self._both_ways(kind)[1](features)

    def labels(self, kind: Kind, features: Ids) -> list[str]:
        if kind.of_entities:
            return self._entities.names(features.tolist())
        if not self._table(f"{kind.name}.leading_to").blocks:  # so each starts with its FIELD
            rows = self._table(f"{kind.name}.labels").rows(features.tolist())
            return [row[1:].decode() for row in rows]
        parts = self.label_parts(kind, features)
        subjects = [subject for _, subject in parts if subject is not None]
        names = dict(zip(subjects, self._entities.names(subjects), strict=True))
        return [label if it is None else f"{label}: {names[it]}" for label, it in parts]

    def subjects(self, kind: Kind, features: Ids) -> Ids:
        """The entity that each feature is or leads to, with -1 for none."""
        if kind.of_entities:
            return features
        if not self._table(f"{kind.name}.leading_to").blocks:
            return np.full(len(features), -1)
        return as_ids(-1 if it is None else it for _, it in self.label_parts(kind, features))

    def having(self, kind: Kind) -> Ids:
        """The entities that have features of a kind, in the order that is quickest to read."""
        return self._edited_ids(f"{kind.name}.features", self._rules.fates)

    def sample(self, table: str) -> Ids:
        """Return the visible entities of a table's first few blocks, which are an even sample."""
        ids = self._rules.fates.follow(next(self._table(table).ids(), as_ids([])))
        visible: Ids = ids[ids >= 0]
        return visible

    def labelled(self, kind: Kind) -> Ids:
        """Return the features of a kind that have labels, ascending."""
        return np.sort(self._edited_ids(f"{kind.name}.labels", Fates()))

    def as_tables(self, kind: Kind, work: "Workspace") -> Features:
        """All the features of a kind, as they would be given to `pack_features`."""
        features = self._list_rules(kind)[0].others
        rows = lists_as_table(work, partial(self.features, kind), self.having(kind))
        holders = labels = None
        if self.totals.get(CUT_HOLDERS + kind.name):
            held = self._edited_ids(f"{kind.name}.holders", features)
            cut = lists_as_table(work, partial(self.holders, kind), held)
            holders = work.view(f"SELECT feature AS entity, entity AS feature, weight FROM {cut}")
        if not kind.of_entities:
            numbers = self._edited_ids(f"{kind.name}.labels", features)
            parts = self.label_parts(kind, numbers)
            labels = work.empty("feature INTEGER, label VARCHAR, subject INTEGER")
            subjects = as_ids(-1 if it is None else it for _, it in parts)
            labels.append(feature=numbers, label=[label for label, _ in parts], subject=subjects)
            labels = work.view(f"SELECT * REPLACE (nullif(subject, -1) AS subject) FROM {labels}")
        return Features(kind, rows, labels, holders)

    def detail_table(self, name: str, work: "Workspace") -> "Table":
        entities = self._edited_ids(DETAIL + name, self._rules.fates)
        kind, read = ("BLOB", self.detail_bytes) if name.endswith(BYTES) else ("TEXT", self.details)
        table = work.empty(f"entity INTEGER, text {kind}")
        table.append(entity=entities, text=read(name, entities.tolist()))
        return table

    def label_parts(self, kind: Kind, features: Ids) -> list[tuple[str, int | None]]:
        """Each feature's own words, and the entity that it leads to, if any."""
        merged = self._rules.fates.merged
        rows = (
            row.partition(FIELD)
            for row in self._table(f"{kind.name}.labels").texts(features.tolist())
        )
        return [
            (label, merged.get(int(subject), int(subject)) if subject else None)
            for subject, _, label in rows
        ]

    def details(self, name: str, entities: list[int]) -> list[str]:
        return [row.decode() for row in self.detail_bytes(name, entities)]

    def detail_bytes(self, name: str, entities: list[int]) -> list[bytes]:
        """Each entity's detail or, if it has none, that of an entity that was merged into it."""
        table, absorbed = self._table(DETAIL + name), self._rules.fates.absorbed
        rows = table.rows(entities)
        for at, entity in enumerate(entities if absorbed else ()):
            if not rows[at] and entity in absorbed:
                rows[at] = next(filter(None, table.rows(absorbed[entity])), b"")
        return rows

    def scan_detail(self, name: str) -> Iterator[tuple[Ids, list[bytes]]]:
        """`detail_bytes` for every entity that has the detail, in batches."""
        fates = self._rules.fates
        for ids, rows in self._table(DETAIL + name).scan():
            if fates.gone.has(ids).any():
                ids = fates.follow(ids)
                rows = self.detail_bytes(name, ids[ids >= 0].tolist())
                ids = ids[ids >= 0]
            yield ids, rows

    def cells(self, entities: list[int]) -> list[Cells]:
        return list(map(decode_cells, self.details(CELLS, entities)))

    def is_edited(self, kinds: Iterable[Kind], entities: Ids) -> bool:
        """Whether an edit may have changed what was computed from these entities' features."""
        touched = self._rules.touched
        if not touched:
            return False
        if touched.has(entities).any():
            return True
        for kind in kinds:
            stored = self._table(f"{kind.name}.features").lists(entities, WEIGHTED).records["id"]
            if kind.of_entities:
                if touched.has(stored).any():
                    return True
            elif not np.array_equal(stored, self.features(kind, entities).records["id"]):
                return True
        return False

    def _table(self, name: str) -> PackedTable:
        if name not in self._tables:
            self._tables[name] = PackedTable(self._cache, self.stored.pack, name)
        return self._tables[name]

    def _edited_ids(self, table: str, fates: Fates) -> Ids:
        ids = fates.follow(np.concatenate([as_ids([]), *self._table(table).ids()]))
        kept: Ids = ids[np.sort(np.unique(ids, return_index=True)[1])]
        return kept[kept >= 0]

    def _both_ways(self, kind: Kind) -> tuple[Reader, Reader]:
        if kind.name not in self._readers:
            forward, backward = self._list_rules(kind)
            self._readers[kind.name] = (
                self._reader(f"{kind.name}.features", forward),
                self._reader(f"{kind.name}.holders", backward),
            )
        return self._readers[kind.name]

    def _reader(self, table: str, rules: ListRules) -> Reader:
        read: Reader = partial(self._table(table).lists, dtype=WEIGHTED)
        if not rules:
            return read
        edited = partial(rules.apply, read, combine=np.maximum)
        return Remembered(edited, WEIGHTED, self._cache.capacity // REMEMBERED_SHARE)

    def _list_rules(self, kind: Kind) -> tuple[ListRules, ListRules]:
        """The rules for a kind's rows by entity, and for its rows by feature."""
        rules = self._rules
        if kind.of_entities or not rules.touched:
            return rules.between_entities, rules.between_entities
        entities = rules.fates
        subjects = [*entities.hidden, *entities.merged, *entities.absorbed, *rules.kept_apart]
        subjects += [end for pair in rules.removed_predicates for end in pair]
        lists = self._table(f"{kind.name}.leading_to").lists(as_ids(subjects), WEIGHTED)
        leading_to = {
            subject: np.frombuffer(row, WEIGHTED)["id"].tolist()
            for subject, row in zip(subjects, lists.rows(), strict=True)
        }
        hidden = frozenset(it for subject in entities.hidden for it in leading_to[subject])
        joined = [
            it for subject in (*entities.absorbed, *entities.merged) for it in leading_to[subject]
        ]
        features = Fates(hidden, self._read_alike(kind, joined))
        removed = [
            (entity, feature)
            for subject, others in rules.kept_apart.items()
            for feature in leading_to[subject]
            for entity in others
        ]
        for pair, predicates in rules.removed_predicates.items():
            for entity, subject in pair, pair[::-1]:
                leading = leading_to[subject]
                labelled = zip(leading, self.label_parts(kind, as_ids(leading)), strict=True)
                removed += [(entity, it) for it, (label, _) in labelled if label in predicates]
        return (
            ListRules.of(entities, features, removed),
            ListRules.of(features, entities, [(feature, entity) for entity, feature in removed]),
        )

    def _read_alike(self, kind: Kind, features: list[int]) -> dict[int, int]:
        """For each feature that a merge has made read like an earlier one, that one."""
        first: dict[tuple[str, int | None], int] = {}
        readings = zip(features, self.label_parts(kind, as_ids(features)), strict=True)
        alike = {feature: first.setdefault(reading, feature) for feature, reading in readings}
        return {feature: earlier for feature, earlier in alike.items() if feature != earlier}
