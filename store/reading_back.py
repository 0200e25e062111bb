"""A graph's sources as tables again, with its edits applied, for an export."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.index.edges import ADDED_COUNT
from suchlike.index.entities import Flag
from suchlike.index.features import Features, SourceFeatures
from suchlike.index.identifiers import ID
from suchlike.index.kinds import APART, NEIGHBOUR
from suchlike.index.ledger import Ledgers
from suchlike.index.lists import as_ids
from suchlike.index.reading import Index
from suchlike.index.version import ORIGINAL_KIND
from suchlike.store.plain_graph import PlainGraph, read_plain_graph
from suchlike.store.source_packs import LOADED_PAIRS
from suchlike.store.staged import ENTITY_COLUMNS, StagedSource, add_aliases, new_table

# How the rows of a table are joined when a merge gives them the same two ends.
_JOINED = {
    "isa": ", sum(count) AS count",
    "related": ", max(weight) AS weight",
    "mentions": ", sum(count)::INTEGER AS count, bool_or(linked) AS linked,"
    " min(sentence) AS sentence",
    "facts": ", predicate",
}


class ReadSource(NamedTuple):
    name: str
    kind: str
    tables: StagedSource


def read_sources(
    graph: str, index: Index, work: Workspace, progress: Progress
) -> Iterator[ReadSource]:
    """Yield each source, numbered from 0 in the order of the graph's ids, then the added edges."""
    reader = _Reader(graph, index, work, progress)
    for source in index.sources:
        yield ReadSource(source.name, source.stored.kind, reader.source(source))
    if len((added := reader.added_edges()).table("isa")):
        yield ReadSource("edits", "isa", added)


def packed_features(source: SourceFeatures, work: Workspace, entities: Table) -> StagedSource:
    """A source's entities with its features and details. Computed neighbours are `related`."""
    staged = StagedSource(entities)
    for kind in source.stored_kinds:
        if kind != NEIGHBOUR:
            staged.features.append(source.as_tables(kind, work))
        elif source.stored.kind != LOADED_PAIRS:
            rows = source.as_tables(kind, work).rows
            staged.related = work.view(
                f"""SELECT entity, feature AS other, weight::DOUBLE AS weight FROM {rows}
                    WHERE entity != feature"""
            )
    staged.details = {name: source.detail_table(name, work) for name in source.detail_names}
    return staged


class _Reader:
    def __init__(self, graph: str, index: Index, work: Workspace, progress: Progress) -> None:
        self._graph, self._index, self._work, self._progress = graph, index, work, progress
        self._ledgers = Ledgers(index.cache.gateway, work)
        fates, removed = index.rules.fates, index.rules.removed
        gone = as_ids([*fates.hidden, *fates.merged])
        self._fates = work.empty("id INTEGER, becomes INTEGER")
        self._fates.append(id=gone, becomes=fates.follow(gone))
        self._removed = work.empty("low INTEGER, high INTEGER")
        self._removed.append(
            low=as_ids(it[0] for it in removed), high=as_ids(it[1] for it in removed)
        )

    def source(self, source: SourceFeatures) -> StagedSource:
        stored, work = source.stored, self._work

        def ledger(name: str, columns: str) -> Table:
            return work.view(
                f"SELECT {columns} FROM {self._ledgers.table(name, [stored.pack.owner])}"
            )

        entities, aliases = self._names(
            ledger("entities", "id AS entity, name, key, url"),
            ledger("aliases", "id AS entity, name, key"),
        )
        staged = packed_features(source, work, entities)
        staged.aliases = aliases
        # The address of the user's database stays behind: no list is written back from a copy.
        staged.settings = {name: it for name, it in stored.settings.items() if name != "address"}
        staged.settings[ORIGINAL_KIND] = stored.original_kind
        tables = {
            "isa": ledger("isa", "id AS entity, concept, count"),
            "types": ledger("types", "id AS entity, type"),
            "subtypes": ledger("subtypes", "id AS type, parent"),
        }
        plain = [name for name in ("mentions", "facts") if name in stored.counts]
        for name in [*plain, "related"] if stored.kind == LOADED_PAIRS else plain:
            tables[name] = self._plain.written(name, stored.load)
        if "facts" in tables:
            tables["facts"] = self._without_removed_facts(tables["facts"])
        if "mentions" in tables and self._index.rules.fates.hidden:
            tables["mentions"] = self._redacted(tables["mentions"])
        for name, table in tables.items():
            if len(edited := self._edited(name, table, self._removed)):
                setattr(staged, name, edited)
        self._keep_apart(staged)
        return _from_zero(staged)

    def _without_removed_facts(self, facts: Table) -> Table:
        removed = self._work.empty("low INTEGER, high INTEGER, predicate VARCHAR")
        if rows := self._index.rules.removed_facts:
            lows, highs, predicates = zip(*rows, strict=True)
            removed.append(low=as_ids(lows), high=as_ids(highs), predicate=predicates)
        return self._work.view(
            f"""FROM {facts} AS fact ANTI JOIN {removed} AS gone ON gone.predicate = fact.predicate
                AND low = least(entity, other) AND high = greatest(entity, other)"""
        )

    def _redacted(self, mentions: Table) -> Table:
        sentences = f"SELECT sentence FROM {mentions} WHERE sentence IS NOT NULL"
        redacted = self._work.mapped(sentences, self._index.redact)
        return self._work.view(
            f"""SELECT mention.* REPLACE (mapped AS sentence)
                FROM {mentions} AS mention LEFT JOIN {redacted} ON text = sentence"""
        )

    def _keep_apart(self, staged: StagedSource) -> None:
        """A removed pair may still share features, so the source has to remember the removal."""
        if not (len(self._removed) and any(it.kind.relates for it in staged.features)):
            return
        earlier = [f"UNION FROM {it.rows}" for it in staged.features if it.kind == APART]
        rows = self._work.table(
            f"""SELECT unnest([low, high]) AS entity, unnest([high, low]) AS feature,
                       1::FLOAT AS weight
                FROM {self._removed} {" ".join(earlier)}"""
        )
        staged.features = [it for it in staged.features if it.kind != APART]
        staged.features.append(Features(APART, rows))

    def added_edges(self) -> StagedSource:
        added, isa = self._index.rules.added, new_table(self._work, "isa")
        entities, concepts = (as_ids(pair[end] for pair in added) for end in (0, 1))
        isa.append(entity=entities, concept=concepts, count=np.full(len(added), ADDED_COUNT))
        isa = self._edited("isa", isa, self._work.view(f"FROM {self._removed} LIMIT 0"))
        ends = self._work.columns(f"SELECT DISTINCT unnest([entity, concept]) AS id FROM {isa}")
        ids = ends["id"].tolist()
        return _from_zero(StagedSource(self._entities(ids), isa=isa, details=self._keys(ids)))

    def _keys(self, entities: list[int]) -> dict[str, Table]:
        """Return the ids of the `entities` with namesakes, so that a load joins the right ones."""
        index = self._index
        spelled = index.spellings.entries(index.entities.keys(entities))
        rows = zip(entities, index.identifiers.of(entities), spelled, strict=True)
        texts = {
            entity: identifier.text
            for entity, identifier, entries in rows
            if identifier and len({it.id for it in entries if not it.flags & Flag.PART}) > 1
        }
        table = self._work.empty("entity INTEGER, text VARCHAR")
        table.append(entity=as_ids(texts), text=list(texts.values()))
        return {ID: table} if texts else {}

    @cached_property
    def _plain(self) -> PlainGraph:
        return read_plain_graph(self._index.cache.gateway, self._graph, self._work, self._progress)

    def _names(self, entities: Table, aliases: Table) -> tuple[Table, Table]:
        """Drop hidden entities, and make each merged one an alias of what absorbed it."""
        work, fates = self._work, self._fates
        merged = work.rows(
            f"SELECT becomes, name FROM {entities} JOIN {fates} ON id = entity WHERE becomes >= 0"
        )
        wholes = self._entities(list({whole for whole, _ in merged}))
        kept = work.table(
            f"""FROM {entities} ANTI JOIN {fates} ON id = entity
                UNION ALL FROM {wholes} ANTI JOIN {entities} USING (entity)"""
        )
        moved = work.table(
            f"""SELECT DISTINCT coalesce(becomes, entity) AS entity, name, key
                FROM {aliases} LEFT JOIN {fates} ON id = entity WHERE becomes IS DISTINCT FROM -1"""
        )
        add_aliases(moved, [whole for whole, _ in merged], [name for _, name in merged])
        return kept, moved

    def _entities(self, ids: list[int]) -> Table:
        about, table = self._index.describe(ids).values(), new_table(self._work, "entities")
        names = [it.name for it in about]
        table.append(
            entity=as_ids(ids),
            name=names,
            key=list(map(name_key, names)),
            url=[it.url or "" for it in about],
        )
        return self._work.view(f"SELECT * REPLACE (nullif(url, '') AS url) FROM {table}")

    def _edited(self, name: str, edges: Table, removed: Table) -> Table:
        start, end = ENTITY_COLUMNS[name]
        starts, ends = f"coalesce(a.becomes, {start})", f"coalesce(b.becomes, {end})"
        if name == "mentions":  # a merged page's sentence is not that of the page that stays
            edges = self._work.view(
                f"""SELECT * REPLACE (if(page IN (SELECT id FROM {self._fates}), NULL, sentence)
                    AS sentence) FROM {edges}"""
            )
        if name == "related":  # a loaded pair holds both ways
            starts, ends = f"least({starts}, {ends})", f"greatest({starts}, {ends})"
        return self._work.table(
            f"""
            SELECT {start}, {end} {_JOINED.get(name, "")} FROM (
                SELECT edge.* REPLACE ({starts} AS {start}, {ends} AS {end}) FROM {edges} AS edge
                ANTI JOIN {removed}
                  ON low = least({start}, {end}) AND high = greatest({start}, {end})
                LEFT JOIN {self._fates} AS a ON a.id = {start}
                LEFT JOIN {self._fates} AS b ON b.id = {end})
            WHERE {start} >= 0 AND {end} >= 0 AND {start} != {end} GROUP BY ALL
            """
        )


def _from_zero(source: StagedSource) -> StagedSource:
    numbers = source.entities.work.table(
        f"""SELECT entity, (row_number() OVER (ORDER BY entity) - 1)::INTEGER AS id
            FROM {source.entities}"""
    )
    return source.renumbered(numbers)
