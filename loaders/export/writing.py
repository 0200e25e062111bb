"""Which files a source is written as."""

from dataclasses import replace
from pathlib import Path

from suchlike.core.progress import SILENT
from suchlike.index.identifiers import ID
from suchlike.loaders.export.carrying import write_pages, write_triples
from suchlike.loaders.export.contents import pages_of, triples_of
from suchlike.loaders.readers.edges import stage_isa, stage_related
from suchlike.loaders.readers.tables import file_table
from suchlike.store.staged import StagedSource

# For each kind of source that is a table: its header, its staged columns and its reader.
TABLES = {
    "isa": (("entity", "concept", "count"), ("entity", "concept", "count"), stage_isa),
    "related": (("source", "target", "weight"), ("entity", "other", "weight"), stage_related),
}


def write_source(source: StagedSource, kind: str, stem: Path) -> None:
    """Write the files whose names start with `stem`. Each is loaded as its suffix says."""
    if not len(source.entities):
        return
    if kind == "corpus":
        write_pages(source, pages_of(source), Path(f"{stem}.corpus.jsonl"))
        return
    if kind in TABLES and _write_table(source, kind, Path(f"{stem}.{kind}.csv")):
        if not len(source.table("aliases")):
            return
        source, stem = _aliases_alone(source), Path(f"{stem}.aliases")
    elif kind == "related":  # only in a source of this kind does a pair hold both ways
        pairs = source.table("related")
        both_ways = f"FROM {pairs} UNION SELECT other, entity, weight FROM {pairs}"
        source = replace(source, related=pairs.work.view(both_ways))
    write_triples(source, triples_of(source), Path(f"{stem}.rdf.nt"))


def _write_table(source: StagedSource, kind: str, path: Path) -> bool:
    """Write the edges as CSV, unless names alone would not tell the entities apart."""
    work, (_, _, stage) = source.entities.work, TABLES[kind]
    ((names, keys, total),) = work.rows(
        f"SELECT count(DISTINCT name), count(DISTINCT key), count(*) FROM {source.entities}"
    )
    if names < total or ID in source.details or not len(source.table(kind)):
        return False
    _write_csv(source, kind, path)
    if keys == total:
        return True
    # Some names differ only by case, as Co and CO do. Whether they stay apart is for the reader.
    if len(stage(file_table(path), work, SILENT).entities) == total:
        return True
    path.unlink()
    return False


def _write_csv(source: StagedSource, kind: str, path: Path) -> None:
    header, (start, end, amount), _ = TABLES[kind]
    # A spreadsheet takes a cell that starts with a space as text, and the loaders trim it.
    one, other = (rf"regexp_replace({it}.name, '^([-+=@])', ' \1')" for it in ("one", "other"))
    # 3.0 is written 3, and 1.125 is written 1.1250, which cannot be taken for a thousand.
    number = rf"regexp_replace({amount}::VARCHAR, '\.0$', '').regexp_replace('\.\d{{3}}$', '\00')"
    source.entities.work.db.sql(
        f"""
        SELECT {one} AS {header[0]}, {other} AS {header[1]}, {number} AS {header[2]}
        FROM {source.table(kind)} AS edge
        JOIN {source.entities} AS one ON one.entity = edge.{start}
        JOIN {source.entities} AS other ON other.entity = edge.{end} ORDER BY ALL
        """
    ).to_csv(str(path), header=True)


def _aliases_alone(source: StagedSource) -> StagedSource:
    """The other names that merges gave to a table's entities, for which CSV has no column."""
    work = source.entities.work
    aliased = work.table(
        f"""
        SELECT (row_number() OVER (ORDER BY entity) - 1)::INTEGER AS number, *
        FROM {source.entities} SEMI JOIN {source.aliases} USING (entity)
        """
    )
    return StagedSource(
        work.view(f"SELECT number AS entity, name, key, url FROM {aliased}"),
        aliases=work.view(
            f"""
            SELECT number AS entity, alias.name, alias.key
            FROM {source.aliases} AS alias JOIN {aliased} USING (entity)
            """
        ),
    )
