"""How loads and questions grow, on generated data."""

import csv
import random
import secrets
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from statistics import median

from benchmarks.changes import small_changes
from benchmarks.generators import (
    HEARST_EDGES,
    WIKISPEEDIA_PAGES,
    write_corpus,
    write_films,
    write_taxonomy,
)
from benchmarks.measuring import Cost, Row, in_process, percentile, times
from benchmarks.peers import read_edges
from benchmarks.setting import Setting
from suchlike.graph.lookup import CONCEPTS, find
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.knowledge_base import KnowledgeBase

PROBASE_EDGES = 30_000_000


def taxonomies(setting: Setting) -> Iterator[Row]:
    for edges in HEARST_EDGES, 10 * HEARST_EDGES:
        yield from _taxonomy(setting, edges)


def probase(setting: Setting) -> Iterator[Row]:
    return _taxonomy(setting, PROBASE_EDGES)


def _taxonomy(setting: Setting, edges: int) -> Iterator[Row]:
    graph, file = f"{edges:,} rows", setting.folder / f"taxonomy-{edges}.tsv"
    if not setting.has(graph):  # with --folder, an earlier run has loaded it
        write_taxonomy(file, edges)
        yield _load(setting, graph, "isa", file, "--columns", "entity,concept,count")

    members: dict[str, list[str]] = {}
    for entity, concept, _ in islice(read_edges(str(file)), 300_000):
        members.setdefault(concept, []).append(entity)
    chance = random.Random(0)
    queries = [chance.sample(it, 3) for it in members.values() if len(it) > 3]
    queries = chance.sample(queries, 200)

    def neighbourhood(snapshot: Snapshot) -> float:
        found = (as_ids(find(snapshot, query, CONCEPTS).ids) for query in queries)
        return median(snapshot.concepts(ids).records["member_count"].sum() for ids in found)

    with setting.connect(graph, cache_mb=0) as cold, setting.connect(graph) as warm:
        size = f"{warm.database.read(graph, neighbourhood):,.0f} edges within two steps"
        yield _asked(f"{graph}: suggest, nothing cached", cold.suggest, queries, size)
        yield _asked(f"{graph}: suggest, cached", warm.suggest, queries)
        yield _asked(f"{graph}: search, cached", warm.search, [it[0][:-1] + "q" for it in queries])
        yield _asked(f"{graph}: why, cached", lambda it: warm.why(*it), _pairs(queries))
    yield Row(f"{graph}: one command", setting.run(graph, "suggest", *queries[0]))
    yield from small_changes(setting, graph, queries)


def corpora(setting: Setting) -> Iterator[Row]:
    for pages in WIKISPEEDIA_PAGES, 10 * WIKISPEEDIA_PAGES:
        graph = f"{pages:,} pages"
        file = write_corpus(setting.folder / "corpus.jsonl", pages)
        yield _load(setting, graph, "corpus", file)
        titles = "MATCH (e:SuchlikeEntity {graph: $graph}) WHERE (e)-[:RELATED]->() RETURN e.name"
        names = sorted(row[0] for row in setting.driver.execute_query(titles, graph=graph).records)
        names = random.Random(0).sample(names, 200)
        with setting.connect(graph) as kb:
            yield _asked(f"{graph}: related", kb.related, names)
            yield _asked(
                f"{graph}: related, 200", lambda it, kb=kb: kb.related(it, limit=200), names
            )
            pairs = _pairs(zip(names, reversed(names), strict=True))
            yield _asked(f"{graph}: why", lambda it, kb=kb: kb.why(*it), pairs)
        file.unlink()


def tables(setting: Setting) -> Iterator[Row]:
    for rows in 100_000, 1_000_000:
        graph = f"{rows:,} films"
        file = write_films(setting.folder / "films.csv", rows)
        options = ["--name", "title", "--id", "id", "--split", "cast,genres"]
        yield _load(setting, graph, "table", file, *options)
        titles = _titles(file)
        with setting.connect(graph) as kb:
            yield _asked(f"{graph}: related", kb.related, titles)
            yield _asked(f"{graph}: suggest", kb.suggest, _pairs(pairwise(titles)))
        file.unlink()


def sources(setting: Setting) -> Iterator[Row]:
    """Taxonomies and tables by turns, loaded one by one. Each shares its names with another."""
    files = [
        write(setting.folder / f"source-{number}.{ending}", rows, seed=number // 4)
        for number, (write, ending, rows) in enumerate(
            [(write_taxonomy, "tsv", 2_000), (write_films, "csv", 500)] * 100
        )
    ]
    for count in 20, 20, 200:  # the first warms the JVM
        with setting.connect(f"{count} sources {secrets.token_hex(2)}") as kb:
            cost, _ = in_process(partial(_load_each, kb), files[:count])
            yield Row(f"{count} sources: load", cost)
            names = [entity for entity, *_ in islice(read_edges(str(files[0])), 200)]
            yield _asked(f"{count} sources: suggest, isA", kb.suggest, _pairs(pairwise(names)))
            titles = _titles(files[1])
            yield _asked(f"{count} sources: suggest, rows", kb.suggest, _pairs(pairwise(titles)))
            yield _asked(f"{count} sources: related", kb.related, titles)


def _load_each(kb: KnowledgeBase, files: list[Path]) -> None:
    for file in files:
        if file.suffix == ".csv":
            kb.load_table(file, "title", id="id", split=["cast", "genres"], source=file.stem)
        else:
            kb.load_isa(file, columns=["entity", "concept", "count"], source=file.stem)


def _titles(films: Path) -> list[str]:
    with films.open(encoding="utf-8") as lines:
        return [row["title"] for row in islice(csv.DictReader(lines), 200)]


def _pairs(groups) -> list[tuple[str, str]]:
    return [(a, b) for a, b, *_ in groups if a != b]


def _load(setting: Setting, graph: str, kind: str, file: Path, *options: str) -> Row:
    def stored() -> int:
        setting.server.stop()  # which writes out what Neo4j holds in memory
        return sum(it.stat().st_size for it in setting.server.home.glob("*/data/databases/neo4j/*"))

    warm_up = write_taxonomy(setting.folder / "warm-up.tsv", 100_000)
    setting.load_isa(warm_up, "warm-up")
    before = stored()
    # The stop left a cold JVM, which would make the smaller load look slow and the growth good.
    setting.load_isa(warm_up, "warm-up")
    cost = setting.run(graph, "load", kind, file, *options)
    disk = (stored() - before) / 2**20
    with setting.connect(graph) as kb:
        sizes = f"from {file.stat().st_size / 2**20:,.0f} MB to {disk:,.0f} MB of disk"
        return Row(f"{graph}: load", cost, remark=f"{sizes}; {kb.sources()[0].counts}")


def _asked(job: str, ask, inputs: list, remark: str = "") -> Row:
    taken = times(ask, inputs * 3)[-len(inputs) :]
    return Row(
        job, Cost(median(taken)), remark=f"p95 {1000 * percentile(taken, 0.95):.1f} ms {remark}"
    )
