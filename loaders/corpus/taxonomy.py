"""A taxonomy from a corpus: isA statements page by page, then as edges between entities."""

from suchlike.core import limits
from suchlike.core.english import may_be_english, singular_phrase
from suchlike.core.names import name_key
from suchlike.loaders.corpus.categories import read_category
from suchlike.loaders.corpus.definitions import defined_concepts
from suchlike.loaders.corpus.pages import Page
from suchlike.loaders.corpus.patterns import SURE, statements
from suchlike.loaders.staging import Staging

# What a page says of its own subject counts for more than a passing remark.
OWN_PAGE_COUNT = 3.0
# With fewer pages than this a corpus seldom says anything twice.
SMALL_CORPUS = 100


def category_name(category: str, language: str | None) -> str | None:
    """A category's name as a type or concept; None for one that serves a wiki's upkeep.

    >>> category_name("Mammals", "en"), category_name("Physics stubs", "en")
    ('Mammal', None)
    """
    found = read_category(category, language) if len(category) <= limits.NAME_CHARACTERS else None
    return found.name if found else None


def page_edges(page: Page, language: str | None) -> list[tuple[str, str, float]]:
    """The isA statements of one page, as (entity, concept, count). Repeating one adds nothing."""
    own: list[str] = []
    for name in page.categories:
        if (category := read_category(name, language)) and category.is_class:
            own += filter(None, [category.name, category.head])
    edges: dict[tuple[str, str], float] = {}
    if may_be_english(language):
        own += defined_concepts(page.title, page.text)
        for member, concept, count in statements(page.text):
            edges[member, concept] = max(count, edges.get((member, concept), 0))
    # One statement for each key, in its first spelling.
    for concept in {name_key(concept): concept for concept in reversed(own)}.values():
        edges[page.title, concept] = OWN_PAGE_COUNT
    return [(entity, concept, count) for (entity, concept), count in edges.items()]


def stage_taxonomy(staging: Staging) -> None:
    """Fill `isa`, `types` and `subtypes` from `named_isa` and `named_types`.

    The pages are already entities. Other names become entities if a trusted edge needs them.
    """
    names = """SELECT entity FROM named_isa UNION SELECT concept FROM named_isa
               UNION SELECT type FROM named_types"""
    staging.map_text(names, _singular, "singulars")
    forms = "SELECT text FROM singulars UNION SELECT mapped FROM singulars"
    staging.map_text(forms, name_key, "form_keys")
    staging.db.execute(_MEANINGS)
    new_name = SURE if staging.count("entities") < SMALL_CORPUS else 2 * SURE
    staging.db.execute(_TRUSTED, {"sure": SURE, "own": OWN_PAGE_COUNT, "new_name": new_name})
    staging.number_names(_NEW_NAMES)
    staging.db.execute(_EDGES)


def _singular(name: str) -> str:
    # A capital marks a name that only looks plural, such as Athens, or a category.
    return singular_phrase(name) if name.islower() else name


# A name means the page with that title, key, alias or singular; else a new entity with some key.
_MEANINGS = """
CREATE TABLE meanings AS
WITH titles AS (SELECT name, min(entity) AS page FROM entities GROUP BY name),
keys AS (
    SELECT key, arg_min(entity, (is_alias, entity)) AS page FROM (
        SELECT key, entity, false AS is_alias FROM entities
        UNION ALL SELECT key, entity, true FROM aliases)
    GROUP BY key),
found AS (
    SELECT singulars.text AS name, singulars.mapped AS spelling, single.mapped AS key,
           coalesce(titles.page, by_key.page, by_singular.page) AS page
    FROM singulars
    JOIN form_keys given ON given.text = singulars.text
    JOIN form_keys single ON single.text = singulars.mapped
    LEFT JOIN titles ON titles.name = singulars.text
    LEFT JOIN keys by_key ON by_key.key = given.mapped
    LEFT JOIN keys by_singular ON by_singular.key = single.mapped)
SELECT name, spelling, page,
       dense_rank() OVER (ORDER BY page, CASE WHEN page IS NULL THEN key END) AS meaning
FROM found;

CREATE TABLE type_meanings AS SELECT entity, meaning FROM named_types JOIN meanings ON name = type;
"""

_TRUSTED = """
CREATE TABLE trusted AS
WITH summed AS (
    SELECT e.meaning AS entity, c.meaning AS concept, sum(count) AS count,
           bool_or(count >= $own) AS is_own,
           e.page IS NOT NULL AS has_page, c.page IS NOT NULL AS concept_has_page
    FROM named_isa JOIN meanings e ON e.name = entity JOIN meanings c ON c.name = concept
    WHERE e.meaning <> c.meaning GROUP BY ALL),
-- Where pages call themselves by a concept, it is a real class, and one remark can add to it.
classes AS (SELECT concept FROM summed WHERE is_own GROUP BY concept HAVING count(*) > 1)
SELECT entity, concept, count FROM summed
WHERE count >= CASE WHEN has_page OR concept IN (FROM classes) THEN $sure ELSE $new_name END
-- A concept with one member completes no set, so it is no reason for a new entity.
QUALIFY concept_has_page OR count(*) OVER (PARTITION BY concept) > 1
     OR concept IN (SELECT meaning FROM type_meanings)
"""

_NEW_NAMES = """
SELECT spelling FROM meanings WHERE page IS NULL AND meaning IN (
    SELECT entity FROM trusted UNION SELECT concept FROM trusted
    UNION SELECT meaning FROM type_meanings)
"""

_EDGES = """
CREATE TABLE meant AS SELECT DISTINCT meaning, coalesce(page, numbers.entity) AS entity
FROM meanings LEFT JOIN numbers ON numbers.name = spelling;

INSERT INTO isa SELECT e.entity, c.entity, count FROM trusted
JOIN meant e ON e.meaning = trusted.entity JOIN meant c ON c.meaning = concept ORDER BY ALL;

INSERT INTO types SELECT DISTINCT typed.entity, meant.entity
FROM type_meanings typed JOIN meant USING (meaning) WHERE typed.entity <> meant.entity ORDER BY ALL;

-- "American film" is a kind of film: it has that word, and all its pages are films.
INSERT INTO subtypes
SELECT type, concept FROM (SELECT *, count(*) OVER (PARTITION BY type) AS pages FROM types)
JOIN isa USING (entity) JOIN entities t ON t.entity = type JOIN entities c ON c.entity = concept
WHERE type <> concept AND list_contains(string_split(t.key, ' '), c.key)
GROUP BY type, concept, pages HAVING count(*) = pages ORDER BY ALL;

DROP TABLE singulars; DROP TABLE form_keys; DROP TABLE meanings; DROP TABLE type_meanings;
DROP TABLE trusted; DROP TABLE meant;
"""
