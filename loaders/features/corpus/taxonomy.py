"""A taxonomy from a corpus: isA statements page by page, then as edges between entities."""

from typing import NamedTuple

from suchlike.core import limits
from suchlike.core.english import may_be_english, singular_phrase
from suchlike.core.names import name_key
from suchlike.core.workspace import Table
from suchlike.loaders.features.corpus.categories import read_category
from suchlike.loaders.features.corpus.definitions import defined_concepts
from suchlike.loaders.features.corpus.patterns import SURE, statements
from suchlike.loaders.readers.naming import number_names
from suchlike.loaders.readers.pages import Page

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
        if not page.untitled:
            own += defined_concepts(page.title, page.text)
        said = {(name_key(page.title), name_key(concept)) for concept in own}
        for member, concept, count in statements(page.text):
            if (name_key(member), name_key(concept)) not in said:
                edges[member, concept] = max(count, edges.get((member, concept), 0))
    # One statement for each key, in its first spelling.
    for concept in {name_key(concept): concept for concept in reversed(own)}.values():
        edges[page.title, concept] = OWN_PAGE_COUNT
    return [(entity, concept, count) for (entity, concept), count in edges.items()]


class StagedTaxonomy(NamedTuple):
    """As in a staged source."""

    isa: Table
    types: Table
    subtypes: Table


def find_taxonomy(
    statements: Table, categories: Table, entities: Table, aliases: Table
) -> StagedTaxonomy:
    """From statements (entity, concept, count) by name, and the pages' categories (entity, type).

    A name that has no page is added to `entities` if a trusted edge needs it.
    """
    work = entities.work
    names = f"""SELECT entity FROM {statements} UNION SELECT concept FROM {statements}
                UNION SELECT type FROM {categories}"""
    meanings = _meanings(names, entities, aliases)
    typed = work.table(f"SELECT entity, meaning FROM {categories} JOIN {meanings} ON name = type")
    trusted = _trusted(statements, meanings, typed, is_small=len(entities) < SMALL_CORPUS)
    new_names = number_names(
        entities,
        f"""SELECT spelling FROM {meanings} WHERE page IS NULL AND meaning IN (
                SELECT entity FROM {trusted} UNION SELECT concept FROM {trusted}
                UNION SELECT meaning FROM {typed})""",
    )
    meant = work.table(
        f"""SELECT DISTINCT meaning, coalesce(page, new.entity) AS entity
            FROM {meanings} LEFT JOIN {new_names} AS new ON new.name = spelling"""
    )
    isa = work.table(
        f"""SELECT member.entity, class.entity AS concept, count FROM {trusted} AS edge
            JOIN {meant} AS member ON member.meaning = edge.entity
            JOIN {meant} AS class ON class.meaning = edge.concept ORDER BY ALL"""
    )
    types = work.table(
        f"""SELECT DISTINCT page.entity, class.entity AS type
            FROM {typed} AS page JOIN {meant} AS class USING (meaning)
            WHERE page.entity <> class.entity ORDER BY ALL"""
    )
    for table in meanings, typed, trusted, new_names, meant:
        table.drop()
    return StagedTaxonomy(isa, types, _subtypes(isa, types, entities))


def _singular(name: str) -> str:
    # A capital marks a name that only looks plural, such as Athens, or a category.
    return singular_phrase(name) if name.islower() else name


def _meanings(names: str, entities: Table, aliases: Table) -> Table:
    """For each name: its singular `spelling`, its `page` if any, and a number for its `meaning`.

    A name means the page with that title, key, alias or singular. Other names mean the same if
    their singulars have one key.
    """
    work = entities.work
    singulars = work.mapped(names, _singular)
    keys = work.mapped(
        f"SELECT text FROM {singulars} UNION SELECT mapped FROM {singulars}", name_key
    )
    meanings = work.table(
        f"""
        WITH titles AS (SELECT name, min(entity) AS page FROM {entities} GROUP BY name),
        known_keys AS (
            SELECT key, arg_min(entity, (is_alias, entity)) AS page FROM (
                SELECT key, entity, false AS is_alias FROM {entities}
                UNION ALL SELECT key, entity, true FROM {aliases})
            GROUP BY key),
        found AS (
            SELECT names.text AS name, names.mapped AS spelling, singular_key.mapped AS key,
                   coalesce(titles.page, by_key.page, by_singular.page) AS page
            FROM {singulars} AS names
            JOIN {keys} AS given_key ON given_key.text = names.text
            JOIN {keys} AS singular_key ON singular_key.text = names.mapped
            LEFT JOIN titles ON titles.name = names.text
            LEFT JOIN known_keys AS by_key ON by_key.key = given_key.mapped
            LEFT JOIN known_keys AS by_singular ON by_singular.key = singular_key.mapped)
        SELECT name, spelling, page,
               dense_rank() OVER (ORDER BY page, CASE WHEN page IS NULL THEN key END) AS meaning
        FROM found
        """
    )
    singulars.drop()
    keys.drop()
    return meanings


def _trusted(statements: Table, meanings: Table, typed: Table, is_small: bool) -> Table:
    """The edges (entity, concept, count) between meanings that are stated often enough."""
    return statements.work.table(
        f"""
        WITH summed AS (
            SELECT member.meaning AS entity, class.meaning AS concept, sum(count) AS count,
                   bool_or(count >= $own) AS is_own,
                   member.page IS NOT NULL AS has_page, class.page IS NOT NULL AS concept_has_page
            FROM {statements}
            JOIN {meanings} AS member ON member.name = entity
            JOIN {meanings} AS class ON class.name = concept
            WHERE member.meaning <> class.meaning GROUP BY ALL),
        -- Where pages call themselves by a concept, it is a real class, and one remark adds to it.
        classes AS (SELECT concept FROM summed WHERE is_own GROUP BY concept HAVING count(*) > 1)
        SELECT entity, concept, count FROM summed
        WHERE count >= CASE WHEN has_page OR concept IN (FROM classes) THEN $sure ELSE $new_name END
        -- A concept with one member completes no set, so it is no reason for a new entity.
        QUALIFY concept_has_page OR count(*) OVER (PARTITION BY concept) > 1
             OR concept IN (SELECT meaning FROM {typed})
        """,
        {"sure": SURE, "own": OWN_PAGE_COUNT, "new_name": SURE if is_small else 2 * SURE},
    )


def _subtypes(isa: Table, types: Table, entities: Table) -> Table:
    """A type such as "American film" is a kind of film if it has that word and only films."""
    return isa.work.table(
        f"""
        SELECT type, concept AS parent
        FROM (SELECT *, count(*) OVER (PARTITION BY type) AS pages FROM {types})
        JOIN {isa} USING (entity)
        JOIN {entities} AS narrow ON narrow.entity = type
        JOIN {entities} AS wide ON wide.entity = concept
        WHERE type <> concept AND list_contains(string_split(narrow.key, ' '), wide.key)
        GROUP BY type, concept, pages HAVING count(*) = pages ORDER BY ALL
        """
    )
