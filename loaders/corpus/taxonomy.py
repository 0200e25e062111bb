"""A taxonomy from a corpus: isA statements page by page, then as edges between entities."""

from suchlike.cypher import limits
from suchlike.loaders.corpus.categories import read_category
from suchlike.loaders.corpus.pages import Page
from suchlike.loaders.staging import Staging

# What a page says of its own subject counts for more than a passing remark.
OWN_PAGE_COUNT = 3.0


def category_name(category: str, language: str | None) -> str | None:
    """A category's name as a type or concept; None for one that serves a wiki's upkeep.

    >>> category_name("Mammals", "en"), category_name("Physics stubs", "en")
    ('Mammal', None)
    """
    found = read_category(category, language) if len(category) <= limits.NAME_CHARACTERS else None
    return found.name if found else None


def page_edges(page: Page, language: str | None) -> list[tuple[str, str, float]]:
    """The isA statements of one page, as (entity, concept, count)."""
    edges: dict[tuple[str, str], float] = {}
    for name in page.categories:
        category = read_category(name, language)
        if category and category.is_class:
            edges[page.title, category.name] = OWN_PAGE_COUNT
            if category.head:
                edges[page.title, category.head] = OWN_PAGE_COUNT
    return [(entity, concept, count) for (entity, concept), count in edges.items()]


def stage_taxonomy(staging: Staging) -> None:
    """Fill `isa` and `types` from `named_isa` and `named_types`, once the pages are entities."""
    staging.number_names(
        "SELECT entity FROM named_isa UNION SELECT concept FROM named_isa "
        "UNION SELECT type FROM named_types"
    )
    staging.db.execute(
        """
        INSERT INTO isa SELECT e.entity, c.entity, sum(count) FROM named_isa
        JOIN numbers e ON e.name = named_isa.entity JOIN numbers c ON c.name = concept
        WHERE e.entity <> c.entity GROUP BY ALL ORDER BY ALL;
        INSERT INTO types SELECT DISTINCT named_types.entity, numbers.entity
        FROM named_types JOIN numbers ON name = type
        WHERE named_types.entity <> numbers.entity ORDER BY ALL;
        """
    )
