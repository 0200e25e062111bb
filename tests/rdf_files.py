"""RDF written in a test, and its staged tables with names for numbers."""

from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.index.kinds import ATTRIBUTE
from suchlike.loaders.rdf import stage_rdf

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
PREFIXES = f"""@prefix : <http://example.org/> . @prefix rdf: <{RDF}> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix wd: <http://www.wikidata.org/entity/> .
@prefix wdt: <http://www.wikidata.org/prop/direct/> .
"""


def stage(folder, data, name="data.ttl"):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return stage_rdf([folder / name], Workspace(folder), SILENT)


def rows(source, table):
    work = source.entities.work
    names = dict(work.rows(f"SELECT entity, name FROM {source.entities}"))
    assert sorted(names) == list(range(len(names)))
    columns = {"isa": "entity, concept", "aliases": "entity, name", "entities": "name, url"}
    found = work.rows(f"SELECT {columns.get(table, '*')} FROM {getattr(source, table)}")
    return sorted(tuple(names.get(value, value) for value in row) for row in found)


def names(source):
    return [name for name, _ in rows(source, "entities")]


def remarks(source):
    return "\n".join(source.entities.work.report.lines())


def attributes(source):
    """Who holds each attribute."""
    (features,) = (it for it in source.features if it.kind is ATTRIBUTE)
    return dict(
        source.entities.work.rows(
            f"""
            SELECT concat_ws(': ', label, subjects.name), list(holders.name ORDER BY holders.name)
            FROM {features.rows} JOIN {features.labels} USING (feature)
            JOIN {source.entities} AS holders USING (entity)
            LEFT JOIN {source.entities} AS subjects ON subjects.entity = subject GROUP BY ALL
            """
        )
    )
