"""A graph's edges as plain files that the loaders read back."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pyoxigraph as rdf

from suchlike.core.errors import BadFileError, UnavailableError
from suchlike.core.progress import Progress
from suchlike.cypher.gateway import Gateway
from suchlike.cypher.head import Head, StoredSource, is_live
from suchlike.loaders.rdf.vocabulary import RDF, RDFS, SKOS
from suchlike.loaders.staging import Staging, temporary_staging
from suchlike.loaders.store.ledger import COLUMNS, Ledgers
from suchlike.loaders.store.sweep import entity_batches

# A spreadsheet takes a cell that starts with a space as text, and the loaders trim it.
AS_TEXT = r"CREATE MACRO as_text(name) AS regexp_replace(name, '^([-+=@])', ' \1')"
NAMED = "{} AS edge JOIN own_entities AS a ON a.id = edge.id JOIN own_entities AS b ON b.id = {}"


def export_graph(
    gateway: Gateway, graph: str, head: Head, folder: Path, progress: Progress
) -> list[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadFileError(f"{folder} is not empty. Export into a new or empty folder.")
    except OSError as error:
        raise BadFileError(f"{folder} cannot be used: {error.strerror}.") from None
    with temporary_staging() as staging:
        staging.db.execute(AS_TEXT)
        ledgers, out = Ledgers(gateway, staging), staging.folder / "export"
        out.mkdir()
        for index, source in enumerate(head.sources, 1):
            with progress.stage(f"Exporting {source.name}"):
                for table in COLUMNS:
                    ledgers.view(f"own_{table}", table, [source.load])
                _fetch_edges(gateway, graph, source, staging)
                # The number keeps names apart where a file system ignores letter case.
                _write_source(staging, source, out / f"{index}-{quote(source.name, ' ')[:100]}")
        if not is_live(gateway, graph, head):
            raise UnavailableError(f'The graph "{graph}" changed during the export.')
        return [Path(shutil.move(file, folder)) for file in sorted(out.iterdir())]


def _fetch_edges(gateway: Gateway, graph: str, source: StoredSource, staging: Staging) -> None:
    staging.db.execute(
        """CREATE OR REPLACE TABLE edges (
        kind VARCHAR, id INTEGER, other INTEGER, weight DOUBLE, text VARCHAR, linked BOOLEAN)"""
    )
    for batch in entity_batches(staging, "own_entities") if source.kind != "isa" else []:
        (row,) = gateway.read("read/edges", graph=graph, load=source.load, **batch)
        if row["edges"]:
            kind, start, end, weight, text, linked = zip(*row["edges"], strict=True)
            numbers = {"id": start, "other": end, "weight": weight, "linked": linked}
            arrays = {name: np.array(column) for name, column in numbers.items()}
            staging.append("edges", kind=kind, text=text, **arrays)


def _write_source(staging: Staging, source: StoredSource, stem: Path) -> None:
    counts = source.layout.counts
    tables = {
        "isa": f"""SELECT as_text(a.name) AS entity, as_text(b.name) AS concept,
                   regexp_replace(count::VARCHAR, '\\.0$', '') AS count
                   FROM {NAMED.format("own_isa", "concept")}""",
        "related": f"""SELECT as_text(a.name) AS source, as_text(b.name) AS target, weight
                       FROM {NAMED.format("edges", "other")} WHERE kind = 'RELATED'""",
    }
    for kind, query in tables.items():
        if f"{kind} edges" in counts:
            staging.db.sql(f"{query} ORDER BY ALL").to_csv(f"{stem}.{kind}.csv", header=True)
    if source.kind == "corpus":
        with Path(f"{stem}.corpus.jsonl").open("w", encoding="utf-8") as file:
            file.writelines(_pages(staging))
    if source.kind == "rdf":
        rdf.serialize(_triples(staging), f"{stem}.rdf.nt", rdf.RdfFormat.N_TRIPLES)


def _pages(staging: Staging) -> Iterator[str]:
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
    result = staging.db.execute(query)
    while page := result.fetchone():
        fields = zip(("title", "url", "text", "links", "categories", "aliases"), page, strict=True)
        filled = {"text": ""} | {name: value for name, value in fields if value}
        yield json.dumps(filled, ensure_ascii=False) + "\n"


def _triples(staging: Staging) -> Iterator[rdf.Triple]:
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
    result = staging.db.execute(query)
    while triple := result.fetchone():
        subject, predicate, other, text = triple
        end = _node(other) if other else rdf.Literal(text)
        yield rdf.Triple(_node(subject), rdf.NamedNode(predicate), end)


def _node(iri: str) -> rdf.NamedNode:
    try:
        return rdf.NamedNode(iri)
    except ValueError:  # the reader accepts the faulty IRIs of real files, as with a space
        return rdf.NamedNode(f"urn:suchlike:{quote(iri, '')}")
