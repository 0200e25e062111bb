"""Rebuilding a graph's index from its real nodes and relationships."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, temporary_workspace
from suchlike.cypher.gateway import Gateway, Run
from suchlike.index.edits import apply_edits
from suchlike.index.ledger import CONTENTS
from suchlike.index.reading import Index
from suchlike.index.rules import Rules
from suchlike.index.version import Pack, StoredSource
from suchlike.store.change import changing
from suchlike.store.checking import incomplete_tables
from suchlike.store.curation import Curation
from suchlike.store.entity_tables import describe_entities
from suchlike.store.next_version import Change
from suchlike.store.pack_source import pack_source
from suchlike.store.plain_graph import BY_HAND, PlainGraph, read_plain_graph
from suchlike.store.reading_back import packed_features
from suchlike.store.relationships import (
    RELATIONSHIPS,
    parameter_batches,
    relationship_tables,
)
from suchlike.store.source_packs import LOADED_PAIRS, write_ledger
from suchlike.store.staged import ENTITY_COLUMNS, StagedSource

MADE_BY_HAND = "made in Neo4j"  # the origin of the source of isA edges that no load wrote
_PLAIN_KINDS = ("isa", LOADED_PAIRS)  # sources whose relationships are all that they have


def reindex(gateway: Gateway, graph: str, progress: Progress) -> tuple[list[str], list[str]]:
    """Rebuild the index. Return the sources that must be loaded again, and notes for the user."""
    # A sweep reads the index, which may be damaged, so that waits for the new one.
    with (
        temporary_workspace() as work,
        changing(gateway, graph, work, progress, sweep_first=False) as change,
    ):
        next_entity, made_by_hand = _number_new_entities(change)
        plain = read_plain_graph(gateway, graph, work, progress)
        rebuilder = _Rebuilder(change, plain, made_by_hand)
        with progress.stage("Packing"):
            sources = rebuilder.sources()
            version = change.compacted(sorted(sources, key=lambda source: source.name))
        version = replace(version, next_entity=next_entity)
        if any(incomplete_tables(change.index, it) for it in change.version.packs):
            # The marks in the plain graph are then taken to be what the edits come to now.
            rebuilt = Index(change.cache, replace(version, edits=Pack()))
            edits = Curation.read(change.read).repinned(rebuilt).edits
            change.index = rebuilt.with_rules(apply_edits(rebuilt, Rules(), edits)[0])
        change.switch(version, also=rebuilder.update_plain_graph, remark_everything=True)
    return rebuilder.to_load_again, work.report.lines()


def _number_new_entities(change: Change) -> tuple[int, list[int]]:
    """Give an id and a key to each entity made by hand. Return the next free id, and their ids."""
    lease, next_entity = change.lease, change.version.next_entity
    (highest,) = lease.gateway.read("read/highest_id", graph=lease.graph)
    next_entity = max(next_entity, (highest["id"] or 0) + 1)
    rows = lease.gateway.read("read/unnumbered", graph=lease.graph)
    ids = [next_entity + at if row["id"] is None else row["id"] for at, row in enumerate(rows)]
    if rows:
        keys = [name_key(row["name"]) for row in rows]
        lease.write(
            "write/number_entities", nodes=[row["node"] for row in rows], ids=ids, keys=keys
        )
    return next_entity + len(rows), [entity for entity in ids if entity >= next_entity]


class _Rebuilder:
    def __init__(self, change: Change, plain: PlainGraph, made_by_hand: list[int]) -> None:
        self._made_by_hand = made_by_hand
        self._change, self._plain, self._work = change, plain, change.work
        self.to_load_again: list[str] = []
        self._damage = {
            source.name: incomplete_tables(change.index, source.pack)
            for source in change.version.sources
        }
        self._nodes = self._named_nodes()
        self._by_hand = self._work.table(
            f"FROM {plain.written('isa', BY_HAND)} WHERE entity != concept"
        )
        self._adopter = change.lease.load

    def sources(self) -> list[StoredSource]:
        change = self._change
        stored = list(change.version.sources)
        adopter = next((it for it in stored if it.origin == MADE_BY_HAND), None)
        if (len(self._by_hand) or self._made_by_hand) and not adopter:
            taken = {source.name for source in stored}
            name = next(
                it for n in range(len(taken) + 1) if (it := f"browser{n or ''}") not in taken
            )
            now, number = datetime.now(UTC).isoformat(timespec="seconds"), change.version.number + 1
            adopter = StoredSource(
                name, "isa", MADE_BY_HAND, now, self._adopter, number, {}, Pack()
            )
            stored.append(adopter)
        if adopter:
            self._adopter = adopter.load
        if adopter and len(self._by_hand):
            self._work.report.say(
                f"IS_A relationships that no load wrote: {len(self._by_hand):,}. "
                f'They are now the source "{adopter.name}".'
            )
        return [self._repacked(source) for source in stored]

    def update_plain_graph(self, run: Run) -> None:
        """Stamp the isA edges that were made by hand, and give renamed entities their keys."""
        work, nodes = self._work, self._nodes
        starts = f"""SELECT id AS ids, old_key AS keys FROM {nodes}
                     WHERE id IN (SELECT entity FROM {self._by_hand})"""
        for batch in parameter_batches(work, starts):
            run("write/adopt_isa", load=self._adopter, **batch)
        rekeyed = (
            f"SELECT id AS ids, old_key AS old_keys, key AS keys FROM {nodes} WHERE key != old_key"
        )
        for batch in parameter_batches(work, rekeyed):
            run("write/rekey", **batch)

    def _named_nodes(self) -> Table:
        """Each node's id, name, right key and present key, and whether it was renamed."""
        work, change = self._work, self._change
        whole = [it.pack.owner for it in change.version.sources if self._has_ledger(it)]
        claims = change.ledgers.table("entities", whole)
        nodes = work.table(
            f"""
            SELECT id, min(key) AS old_key, min(coalesce(nullif(trim(node.name), ''), key)) AS name
            FROM {self._plain.entities} AS node GROUP BY id
            """
        )
        unclaimed = work.table(
            f"""FROM {nodes} AS node ANTI JOIN {claims} AS claim
                ON claim.id = node.id AND trim(claim.name) = node.name"""
        )
        keys = work.mapped(f"SELECT name FROM {unclaimed}", name_key)
        # With a ledger lost, a spelling that no other source has may have been that source's.
        is_certain = len(whole) == len(change.version.sources)
        return work.table(
            f"""
            SELECT id, name, coalesce(mapped, old_key) AS key, old_key,
                   id IN (SELECT id FROM {unclaimed})
                   AND ({is_certain} OR mapped != old_key) AS renamed
            FROM {nodes} LEFT JOIN {keys} ON text = name
            """
        )

    def _has_ledger(self, source: StoredSource) -> bool:
        return not any(
            table.startswith(CONTENTS) for table in self._damage.get(source.name, [CONTENTS])
        )

    def _repacked(self, source: StoredSource) -> StoredSource:
        change, work = self._change, self._work
        tables: dict[str, Any] = {
            name: self._plain.written(name, source.load) for name in RELATIONSHIPS
        }
        if source.load == self._adopter:
            tables["isa"].insert(f"FROM {self._by_hand}")
        entities, aliases = self._entities(source, tables)
        tables["isa"] = self._countable(tables["isa"], source.name)
        numbers = work.table(f"SELECT entity, entity AS id FROM {entities}")
        plain = StagedSource(entities, aliases, **tables).renumbered(numbers)
        staged = replace(plain, related=plain.related if source.kind == LOADED_PAIRS else None)

        lost = [it for it in self._damage.get(source.name, []) if not it.startswith(CONTENTS)]
        if source.pack and not lost:
            (old,) = (it for it in change.index.with_rules(Rules()).sources if it.stored == source)
            packed = packed_features(old, work, entities).renumbered(numbers)
            staged.features, staged.details = packed.features, packed.details
            staged.related = staged.related if packed.related is None else packed.related
        elif source.kind != LOADED_PAIRS:
            staged.related = plain.related  # the best few are better than none
        if self._damage.get(source.name) and self._needs_its_files(source):
            self.to_load_again.append(source.name)
            work.report.say(
                f'The source "{source.name}" has lost blocks that only its files can bring back. '
                f"Load it again from {source.origin}."
            )

        described = describe_entities(staged, plain.table("related"))
        packer, shared = (
            change.new_packer(),
            work.view(f"SELECT *, true AS shared FROM {described}"),
        )
        write_ledger(packer, change.ledgers, staged, shared, source.load, source.number)
        sizes = {
            RELATIONSHIPS[name].label: len(it) for name, it in relationship_tables(plain).items()
        }
        pack = pack_source(packer, staged, source.kind)
        return replace(source, counts={"entities": len(entities)} | sizes, pack=pack)

    def _countable(self, isa: Table, source: str) -> Table:
        kept = self._work.table(f"FROM {isa} WHERE count > 0 AND isfinite(count)")
        what = "IS_A relationships whose count is not a positive number count as no edge"
        self._work.report.count(what, f'in the source "{source}"', len(isa) - len(kept))
        return kept

    def _needs_its_files(self, source: StoredSource) -> bool:
        return source.kind not in _PLAIN_KINDS or f"{CONTENTS}.aliases" in source.pack.tables

    def _entities(
        self, source: StoredSource, tables: dict[str, Table]
    ) -> tuple[Table, Table | None]:
        """A source's entities that still have nodes, with all that its relationships join."""
        work, ledgers = self._work, self._change.ledgers
        owners = [source.pack.owner] if self._has_ledger(source) else []
        ends = " UNION ".join(
            f"SELECT unnest([{', '.join(ENTITY_COLUMNS[name])}]) FROM {table}"
            for name, table in tables.items()
        )
        if source.load == self._adopter:
            ends += f" UNION SELECT unnest({self._made_by_hand}::INTEGER[])"
        entities = work.table(
            f"""
            SELECT id AS entity, if(renamed OR own.name IS NULL, node.name, own.name) AS name,
                   node.key, url
            FROM {self._nodes} AS node
            LEFT JOIN {ledgers.table("entities", owners)} AS own USING (id)
            WHERE own.name IS NOT NULL OR id IN ({ends})
            """
        )
        if not owners or f"{CONTENTS}.aliases" not in source.pack.tables:
            return entities, None
        return entities, work.view(
            f"SELECT id AS entity, name, key FROM {ledgers.table('aliases', owners)}"
        )
