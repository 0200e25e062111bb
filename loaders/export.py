"""A graph's edges as plain files that the loaders read back."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

import pyoxigraph as rdf

from suchlike.core.errors import BadFileError, UnavailableError
from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace, temporary_workspace
from suchlike.index.reading import Index
from suchlike.index.version import read_version
from suchlike.loaders.rdf.vocabulary import RDF, RDFS, SKOS
from suchlike.loaders.staged import StagedSource
from suchlike.loaders.store.reading_back import read_sources

# A spreadsheet takes a cell that starts with a space as text, and the loaders trim it.
AS_TEXT = r"CREATE MACRO as_text(name) AS regexp_replace(name, '^([-+=@])', ' \1')"
NAMED = "{} AS edge JOIN own_entities AS a ON a.id = edge.id JOIN own_entities AS b ON b.id = {}"


def export_graph(graph: str, index: Index, folder: Path, progress: Progress) -> list[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadFileError(f"{folder} is not empty. Export into a new or empty folder.")
    except OSError as error:
        raise BadFileError(f"{folder} cannot be used: {error.strerror}.") from None
    with temporary_workspace() as work:
        work.db.execute(AS_TEXT)
        out = work.folder / "export"
        out.mkdir()
        for number, (name, kind, source) in enumerate(
            read_sources(graph, index, work, progress), 1
        ):
            with progress.stage(f"Exporting {name}"):
                _make_views(work, source)
                # The number keeps names apart where a file system ignores letter case.
                _write_source(work, kind, out / f"{number}-{quote(name, ' ')[:100]}")
        if read_version(index.cache.gateway, graph, index.live) is not index.live:
            raise UnavailableError(f'The graph "{graph}" changed during the export.')
        return [Path(shutil.move(file, folder)) for file in sorted(out.iterdir())]


def _make_views(work: Workspace, source: StagedSource) -> None:
    table = source.table
    for name, query in {
        "own_entities": f"""SELECT entity AS id, *, entity IN (
            SELECT unnest([page, entity]) FROM {table("mentions")}) AS relatable
            FROM {source.entities}""",
        "own_aliases": f"SELECT entity AS id, name FROM {table('aliases')}",
        "own_isa": f"SELECT entity AS id, concept, count FROM {table('isa')}",
        "own_types": f"SELECT entity AS id, type FROM {table('types')}",
        "own_subtypes": f"SELECT type AS id, parent FROM {table('subtypes')}",
        "edges": f"""
            SELECT 'RELATED' AS kind, entity AS id, other, weight, '' AS text, false AS linked
            FROM {table("related")}
            UNION ALL SELECT 'MENTIONS', page, entity, 0, sentence, linked FROM {table("mentions")}
            UNION ALL SELECT 'FACT', entity, other, 0, predicate, false FROM {table("facts")}""",
    }.items():
        work.db.execute(f"CREATE OR REPLACE TABLE {name} AS {query}")


def _write_source(work: Workspace, source_kind: str, stem: Path) -> None:
    tables = {
        "isa": f"""SELECT as_text(a.name) AS entity, as_text(b.name) AS concept,
                   regexp_replace(count::VARCHAR, '\\.0$', '') AS count
                   FROM {NAMED.format("own_isa", "concept")}""",
        "related": f"""SELECT as_text(a.name) AS source, as_text(b.name) AS target, weight
                       FROM {NAMED.format("edges", "other")} WHERE kind = 'RELATED'""",
    }
    for kind, query in tables.items():
        if work.rows(f"{query} LIMIT 1"):
            work.db.sql(f"{query} ORDER BY ALL").to_csv(f"{stem}.{kind}.csv", header=True)
    if source_kind == "corpus":
        with Path(f"{stem}.corpus.jsonl").open("w", encoding="utf-8") as file:
            file.writelines(_pages(work))
    if source_kind == "rdf":
        rdf.serialize(_triples(work), f"{stem}.rdf.nt", rdf.RdfFormat.N_TRIPLES)


def _pages(work: Workspace) -> Iterator[str]:
    """Each page with its links, and as its text the sentences that were kept."""
    query = """
        SELECT name, url,
            (SELECT string_agg(DISTINCT text, chr(10) ORDER BY text) FROM edges
             WHERE id = page.id AND kind = 'MENTIONS' AND text != ''),
            (SELECT list(b.name ORDER BY b.name) FROM edges JOIN own_entities AS b ON b.id = other
             WHERE edges.id = page.id AND linked),
            (SELECT list(b.name ORDER BY b.name) FROM own_types
             JOIN own_entities AS b ON b.id = type WHERE own_types.id = page.id),
            (SELECT list(name ORDER BY name) FROM own_aliases WHERE id = page.id)
        FROM own_entities AS page WHERE relatable ORDER BY entity
    """
    result = work.db.execute(query)
    while page := result.fetchone():
        fields = zip(("title", "url", "text", "links", "categories", "aliases"), page, strict=True)
        filled = {"text": ""} | {name: value for name, value in fields if value}
        yield json.dumps(filled, ensure_ascii=False) + "\n"


def _triples(work: Workspace) -> Iterator[rdf.Triple]:
    query = f"""
        SELECT url, '{RDFS}label', NULL, name FROM own_entities
        UNION ALL SELECT url, '{SKOS}altLabel', NULL, own_aliases.name
                  FROM own_aliases JOIN own_entities USING (id)
        UNION ALL SELECT a.url, '{RDF}type', b.url, NULL FROM {NAMED.format("own_types", "type")}
        UNION ALL SELECT a.url, '{RDFS}subClassOf', b.url, NULL
                  FROM {NAMED.format("own_subtypes", "parent")}
        UNION ALL SELECT a.url, 'urn:suchlike:' || url_encode(text), b.url, NULL
                  FROM {NAMED.format("edges", "other")} WHERE kind = 'FACT'
        UNION ALL SELECT DISTINCT 'urn:suchlike:' || url_encode(text), '{RDFS}label', NULL, text
                  FROM edges WHERE kind = 'FACT'
        ORDER BY ALL
    """
    result = work.db.execute(query)
    while triple := result.fetchone():
        subject, predicate, other, text = triple
        end = _node(other) if other else rdf.Literal(text)
        yield rdf.Triple(_node(subject), rdf.NamedNode(predicate), end)


def _node(iri: str) -> rdf.NamedNode:
    try:
        return rdf.NamedNode(iri)
    except ValueError:  # the reader accepts the faulty IRIs of real files, as with a space
        return rdf.NamedNode(f"urn:suchlike:{quote(iri, '')}")
