"""Where a graph's index differs from its real nodes and relationships."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from suchlike.core.errors import UnavailableError
from suchlike.core.progress import Progress
from suchlike.core.workspace import temporary_workspace
from suchlike.index import edges
from suchlike.index.blocks import block_key
from suchlike.index.entities import on_one_line
from suchlike.index.kinds import NEIGHBOUR
from suchlike.index.lists import Ids, Reader
from suchlike.index.packing import lists_as_table
from suchlike.index.reading import Index
from suchlike.index.records import GREATEST_COUNT, LEAST_COUNT
from suchlike.index.rules import Rules
from suchlike.index.version import Pack, read_version
from suchlike.store.marks import EDITS_SOURCE
from suchlike.store.plain_graph import BY_HAND, PlainGraph, read_plain_graph
from suchlike.store.relationships import RELATIONSHIPS
from suchlike.store.source_packs import LOADED_PAIRS

EXAMPLES = 10
ROWS_PER_READ = 20_000
TOLERANCE = 1e-5  # the index keeps counts in single precision


class Finding(NamedTuple):
    what: str
    total: int
    examples: list[str]


def incomplete_tables(index: Index, pack: Pack) -> list[str]:
    """Return the tables of a pack that have lost blocks."""
    tables = {block_key(pack.owner, table, ""): table for table in pack.tables}
    rows = index.cache.gateway.read("read/block_count", prefixes=list(tables))
    found = {tables[row["prefix"]]: row["blocks"] for row in rows}
    return [table for table, shape in pack.tables.items() if found[table] < shape.blocks]


def check_index(graph: str, index: Index, progress: Progress) -> list[Finding]:
    live = index.live
    packs = [("the index", it) for it in (live.base, live.overlay, live.edits) if it]
    packs += [(f'the source "{source.name}"', source.pack) for source in live.sources]
    damaged = [
        f"{table} of {whose}" for whose, it in packs for table in incomplete_tables(index, it)
    ]
    if damaged:
        return [Finding("Tables that lack blocks", len(damaged), damaged[:EXAMPLES])]
    with temporary_workspace() as work:
        plain = read_plain_graph(index.cache.gateway, graph, work, progress)
        with progress.stage("Comparing"):
            findings = list(_Comparison(graph, index, plain).findings())
    if read_version(index.cache.gateway, graph, live) is not live:
        raise UnavailableError(f'The graph "{graph}" changed during the check.')
    return [finding for finding in findings if finding.total]


class _Comparison:
    def __init__(self, graph: str, index: Index, plain: PlainGraph) -> None:
        self._graph, self._index, self._plain, self._work = graph, index, plain, plain.edges.work
        self._ids = index.entities.ids()
        self._indexed = self._work.empty("id INTEGER, name VARCHAR")
        for some in self._portions():
            self._indexed.append(id=some, name=index.names(some.tolist()))
        self._names = self._work.table(
            f"""FROM {self._indexed} UNION ALL
                SELECT id, min(name) FROM {plain.entities} ANTI JOIN {self._indexed} USING (id)
                GROUP BY id"""
        )

    def findings(self) -> Iterator[Finding]:
        index, plain, live = self._index, self._plain, self._index.live
        yield from self._entities()
        loads = ", ".join(map(str, [*live.loads, EDITS_SOURCE["load"], BY_HAND]))
        real = f"""SELECT start, stop, least(greatest(sum(amount), {LEAST_COUNT}), {GREATEST_COUNT})
                   FROM {plain.edges} WHERE type = 'IS_A' AND NOT struck AND load IN ({loads})
                   AND amount > 0 AND isfinite(amount)
                   AND (start != stop OR load != {BY_HAND}) GROUP BY ALL"""
        yield from self._edges("IS_A", real, index.concepts)
        unedited = index.with_rules(Rules())
        for name, direction in ("types", edges.TYPES), ("subtypes", edges.PARENTS):
            real = f"SELECT DISTINCT *, 1 FROM {plain.written(name, *live.loads)}"
            yield from self._edges(RELATIONSHIPS[name].type, real, unedited.reader(direction))
        for source in unedited.sources:
            stored = source.stored
            if stored.kind == LOADED_PAIRS:
                pairs = plain.written("related", stored.load)
                real = f"""SELECT start, stop, max(weight) FROM (
                    FROM {pairs} UNION ALL SELECT other, entity, weight FROM {pairs}
                ) AS pair(start, stop, weight) WHERE start != stop GROUP BY ALL"""
                yield from self._edges("RELATED", real, partial(source.features, NEIGHBOUR))
            for name in "mentions", "facts", "related":
                relationship = RELATIONSHIPS[name]
                loaded, found = (
                    stored.counts.get(relationship.label, 0),
                    len(plain.written(name, stored.load)),
                )
                what = f"{relationship.type} relationships that are more or fewer than were loaded"
                yield Finding(
                    what, abs(found - loaded), [f"{stored.name}: {found:,}, not {loaded:,}"]
                )

    def _entities(self) -> Iterator[Finding]:
        nodes, indexed, gateway = self._plain.entities, self._indexed, self._index.cache.gateway
        yield self._finding(
            "Entities of the index that Neo4j lacks",
            f"SELECT name FROM {indexed} ANTI JOIN {nodes} USING (id)",
        )
        # Until a load has been swept, its nodes are there too.
        if not any(row["unswept"] for row in gateway.read("read/registration", graph=self._graph)):
            yield self._finding(
                "Entities in Neo4j that the index lacks",
                f"SELECT name FROM {nodes} ANTI JOIN {indexed} USING (id) WHERE NOT stranded",
            )
            yield self._finding(
                "Entities that have another name in Neo4j",
                f"""SELECT ours.name || ' is called ' || node.name
                    FROM {indexed} AS ours JOIN {nodes} AS node USING (id)
                    WHERE ours.name != {on_one_line("node.name")}""",
            )
        made = [row["name"] for row in gateway.read("read/unnumbered", graph=self._graph)]
        yield Finding("Entities in Neo4j that have no id or no key", len(made), made[:EXAMPLES])

    def _edges(self, kind: str, real: str, read: Reader) -> Iterator[Finding]:
        """`real` gives the start, end and count of each edge that `read` should have."""
        indexed = lists_as_table(self._work, read, self._ids)
        differing = self._work.table(
            f"""
            SELECT a.name || ' → ' || b.name AS edge, real.amount AS real, indexed.amount AS indexed
            FROM ({real}) AS real(start, stop, amount)
            FULL JOIN {indexed} AS indexed(start, stop, amount) USING (start, stop)
            JOIN {self._names} AS a ON a.id = start JOIN {self._names} AS b ON b.id = stop
            WHERE coalesce(abs(real.amount - indexed.amount) > {TOLERANCE} * abs(real.amount), true)
            """
        )
        indexed.drop()
        for what, text, condition in (
            ("in Neo4j that the index lacks", "edge", "indexed IS NULL"),
            ("of the index that Neo4j lacks", "edge", "real IS NULL"),
            (
                "with another count or weight in Neo4j",
                "format('{}: {:g}, not {:g}', edge, real::DOUBLE, indexed::DOUBLE)",
                "real != indexed",
            ),
        ):
            query = f"SELECT {text} FROM {differing} WHERE {condition}"
            yield self._finding(f"{kind} relationships {what}", query)

    def _portions(self) -> list[Ids]:
        return np.split(self._ids, range(ROWS_PER_READ, len(self._ids), ROWS_PER_READ))

    def _finding(self, what: str, query: str) -> Finding:
        examples = self._work.rows(f"FROM ({query}) ORDER BY ALL LIMIT {EXAMPLES}")
        total = self._work.value(f"SELECT count(*) FROM ({query})")
        return Finding(what, total, [text for (text,) in examples])
