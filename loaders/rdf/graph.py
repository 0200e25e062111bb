"""RDF to entities, types, a taxonomy and facts."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

import numpy as np

from suchlike.core import limits
from suchlike.core.errors import BadFileError
from suchlike.core.progress import Progress
from suchlike.core.workspace import BATCH_ROWS
from suchlike.loaders.rdf import terms
from suchlike.loaders.rdf.files import Statement, read_statements
from suchlike.loaders.staging import Staging

_TABLES = """
CREATE SCHEMA rdf;
CREATE TABLE rdf.links (subject VARCHAR, predicate VARCHAR, object VARCHAR, role VARCHAR);
CREATE TABLE rdf.labels (iri VARCHAR, label VARCHAR, language VARCHAR, rank INTEGER);
"""

# In SKOS-XL a label is a thing of its own, which stands for its literal form.
_PLAIN_LABELS = f"""
INSERT INTO rdf.labels
SELECT subject, label, language, if(predicate = '{terms.XL}prefLabel', 0, {terms.ALTERNATIVE})
FROM rdf.links JOIN rdf.labels ON iri = object WHERE role = 'label' AND rank = {terms.LITERAL_FORM};
DELETE FROM rdf.labels WHERE rank = {terms.LITERAL_FORM};
DELETE FROM rdf.links WHERE role = 'label';
"""

_BOOKKEEPING = """
CREATE TABLE rdf.bookkeeping AS
SELECT subject AS iri FROM rdf.links
WHERE role = 'of property'
   OR role = 'type' AND regexp_full_match(object, $schema) AND object NOT IN $kinds
UNION SELECT predicate FROM rdf.links
UNION SELECT iri
FROM (SELECT subject FROM rdf.links UNION SELECT object FROM rdf.links
      UNION SELECT iri FROM rdf.labels) AS terms(iri)
WHERE regexp_full_match(iri, $no_entity)
"""

# A page is a member of its wiki category, but a book is no instance of its subject.
_EDGES = """
CREATE TABLE rdf.edges AS
SELECT DISTINCT if(role = 'narrower', object, subject) AS subject, predicate,
       if(role = 'narrower', subject, object) AS object,
       CASE role WHEN 'narrower' THEN 'broader'
                 WHEN 'subject' THEN if(regexp_full_match(object, $category), 'type', 'fact')
                 ELSE role END AS role
FROM rdf.links
ANTI JOIN rdf.bookkeeping AS s ON s.iri = subject ANTI JOIN rdf.bookkeeping AS o ON o.iri = object
WHERE subject <> object
"""

_CLASSES = """
CREATE TABLE rdf.classes AS
SELECT object AS iri FROM rdf.edges WHERE role IN ('type', 'subclass')
UNION SELECT subject FROM rdf.links
WHERE role = 'subclass' OR role = 'type' AND object IN $kinds
"""

# English is written ''. After it comes the language that the source uses most.
_NAMES = f"""
CREATE TABLE rdf.names AS
SELECT iri, label, language
FROM rdf.labels
JOIN (SELECT language, count(*) AS uses FROM rdf.labels GROUP BY language) USING (language)
QUALIFY row_number() OVER (
    PARTITION BY iri
    ORDER BY rank = {terms.ALTERNATIVE}, language <> '', uses DESC, language, rank, label) = 1;

-- Among English labels, a class is better called Lighthouse than by its only label, Φάρος.
DELETE FROM rdf.names
WHERE language <> '' AND regexp_matches(iri, '[/#][A-Za-z_]+$')
  AND iri IN (FROM rdf.classes UNION SELECT predicate FROM rdf.links)
  AND EXISTS (FROM rdf.labels WHERE language = '');

-- A predicate's label that is a whole sentence is a description, not a name.
DELETE FROM rdf.names WHERE label LIKE '% % % %.' AND iri IN (SELECT predicate FROM rdf.links);
"""

_ENTITIES = """
SELECT iri, coalesce(label, '') AS label, iri IN (FROM rdf.classes) AS is_class
FROM (SELECT object AS iri FROM rdf.edges UNION SELECT iri FROM rdf.labels
      UNION SELECT subject FROM rdf.links UNION SELECT subject FROM rdf.edges)
ANTI JOIN rdf.bookkeeping USING (iri) LEFT JOIN rdf.names USING (iri)
ORDER BY iri
"""

_OTHER_LABELS = """
SELECT DISTINCT entity, labels.label
FROM rdf.labels JOIN entities ON url = iri LEFT JOIN rdf.names USING (iri)
WHERE labels.language IN ('', names.language) AND labels.label <> name
"""

_PREDICATES = f"""
SELECT predicate, coalesce(min(label), '') AS label
FROM (SELECT DISTINCT predicate FROM rdf.edges WHERE role = 'fact')
LEFT JOIN rdf.names ON iri = replace(predicate, '{terms.WDT}', '{terms.WD}')
GROUP BY predicate
"""

# An instance is also counted in the two levels above its class, so that a footballer and a
# swimmer meet in Athlete. Higher classes say little, and would multiply the rows.
_FILL = """
CREATE TABLE rdf.numbered AS
SELECT s.entity AS entity, o.entity AS other, role, predicate
FROM rdf.edges JOIN entities AS s ON s.url = subject JOIN entities AS o ON o.url = object;

INSERT INTO types
SELECT DISTINCT entity, other FROM rdf.numbered WHERE role IN ('type', 'broader') ORDER BY ALL;

INSERT INTO subtypes
SELECT DISTINCT entity, other FROM rdf.numbered WHERE role IN ('subclass', 'broader') ORDER BY ALL;

INSERT INTO facts
SELECT DISTINCT entity, other, name FROM rdf.numbered JOIN rdf.predicates USING (predicate)
WHERE role = 'fact' ORDER BY ALL;

INSERT INTO isa
WITH parents AS (SELECT entity AS other, other AS parent FROM rdf.numbered WHERE role = 'subclass'),
     once AS (SELECT DISTINCT entity, parent AS other FROM rdf.numbered JOIN parents USING (other)
              WHERE role = 'type')
SELECT entity, other, 1
FROM (SELECT entity, other FROM rdf.numbered WHERE role <> 'fact'
      UNION FROM once UNION SELECT entity, parent FROM once JOIN parents USING (other))
WHERE entity <> other ORDER BY ALL;

INSERT INTO aliases
SELECT entity, min(aliases.name), key FROM rdf.aliases ANTI JOIN entities USING (entity, key)
GROUP BY entity, key ORDER BY ALL;

DROP SCHEMA rdf CASCADE;
"""


def stage_rdf(
    paths: Sequence[Path],
    staging: Staging,
    progress: Progress,
    encoding: str = "utf-8",
    urls: Mapping[Path, str] = {},
) -> None:
    """Fill an empty staging area from RDF files, which together are one graph.

    `urls` says where downloaded files came from, for their relative IRIs.
    """
    staging.db.execute(_TABLES)
    for path in paths:
        with progress.stage(f"Reading {path.name}") as advance:
            statements, usable = read_statements(path, encoding, urls.get(path)), 0
            while batch := list(islice(statements, BATCH_ROWS // 2)):
                usable += _add_statements(batch, staging)
                advance(len(batch))
        if not usable:
            raise _nothing_usable([path])
    with progress.stage("Sorting out types and facts"):
        db = staging.db
        db.execute(_PLAIN_LABELS)
        patterns = {"schema": terms.SCHEMA_TERM, "no_entity": terms.NO_ENTITY}
        db.execute(_BOOKKEEPING, patterns | {"kinds": terms.ENTITY_KINDS})
        db.execute(_EDGES, {"category": terms.CATEGORY})
        db.execute(_CLASSES, {"kinds": terms.CLASS_KINDS})
        db.execute(_NAMES)
        _add_names(staging)
        db.execute(_FILL)
    if not staging.count("entities"):
        raise _nothing_usable(paths)


def _nothing_usable(paths: Sequence[Path]) -> BadFileError:
    return BadFileError(
        f"{', '.join(path.name for path in paths)}: found no types, labels or relations of things "
        "that have an IRI. Is it the right file?"
    )


def _add_statements(statements: Iterable[Statement], staging: Staging) -> int:
    """Keep labels and links between IRIs, and return how many there were."""
    links, labels = [], []
    role_of = lru_cache(None)(terms.role_of)
    for subject, predicate, value in statements:
        if isinstance(value, str):
            if role := role_of(predicate):
                links.append((subject, predicate, value, role))
        elif predicate in terms.LABEL_RANKS:
            label = " ".join(value.value.replace("\0", " ").split())
            language = (value.language or "").partition("-")[0].lower()
            if 0 < len(label) <= limits.NAME_CHARACTERS:
                language = "" if language in ("en", "mul") else language
                labels.append((subject, label, language, str(terms.LABEL_RANKS[predicate])))
    for table, columns, rows in (
        ("rdf.links", ("subject", "predicate", "object", "role"), links),
        ("rdf.labels", ("iri", "label", "language", "rank"), labels),
    ):
        if rows:
            staging.append(table, **dict(zip(columns, zip(*rows, strict=True), strict=True)))
    return len(links) + len(labels)


def _add_names(staging: Staging) -> None:
    """Add the entities, and the tables of aliases and of predicates' names."""
    staging.db.execute("CREATE TABLE rdf.aliases AS FROM aliases LIMIT 0")
    staging.db.execute("CREATE TABLE rdf.predicates (predicate VARCHAR, name VARCHAR)")
    add_aliases = partial(staging.add_aliases, table="rdf.aliases")
    for batch in staging.batches(_ENTITIES):
        iris, is_class = batch["iri"], batch["is_class"]
        numbers = staging.add_entities(_names(iris, batch["label"]), list(iris))
        add_aliases(np.array(numbers)[is_class], list(map(terms.local_name, iris[is_class])))
    for batch in staging.batches(_OTHER_LABELS):
        add_aliases(batch["entity"], list(batch["label"]))
    for batch in staging.batches(_PREDICATES):
        names = _names(batch["predicate"], batch["label"])
        staging.append("rdf.predicates", predicate=batch["predicate"], name=names)


def _names(iris: Iterable[str], labels: Iterable[str]) -> list[str]:
    return [label or terms.local_name(iri) for iri, label in zip(iris, labels, strict=True)]
