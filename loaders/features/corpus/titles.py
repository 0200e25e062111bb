"""Which entity each page, alias, redirect and link target stands for."""

from dataclasses import dataclass

import numpy as np

from suchlike.core.workspace import Table
from suchlike.loaders.features.corpus.parsing import ParsedCorpus
from suchlike.loaders.features.corpus.partitions import Integers
from suchlike.store.staged import new_table


@dataclass(frozen=True)
class Titles:
    entities: Table  # as in a staged source: the pages first, in the order of the corpus
    aliases: Table
    lookup_names: Table  # like aliases, but never mentions
    untitled: Table  # entity
    paths: Table  # entity, text
    languages: Table  # entity, text: only for translations
    page_entities: Table  # part, page, entity
    target_entities: Table  # part, target, entity, which is -1 where a link leads nowhere
    categories: Table  # entity, type: a category by its name
    pages: int  # how many entities have a page


def resolve_titles(parsed: ParsedCorpus, exact_titles: bool) -> Titles:
    work = parsed.pages.work
    entities, page_entities = _number_pages(parsed.pages)
    pages = len(entities)
    categories = work.table(
        f"""SELECT DISTINCT entity, type
            FROM {parsed.categories} JOIN {page_entities} USING (part, page)"""
    )
    numbered = f"{parsed.pages} JOIN {page_entities} USING (part, page)"
    untitled = work.table(f"SELECT DISTINCT entity FROM {numbered} WHERE untitled")
    paths = work.table(
        f"""SELECT entity, arg_min(path, (part, page)) AS text FROM {numbered}
            WHERE path IS NOT NULL GROUP BY entity ORDER BY entity"""
    )
    languages = work.table(
        f"""SELECT entity, min(language) AS text FROM {numbered}
            WHERE language <> '' GROUP BY entity ORDER BY entity"""
    )
    given = f"""SELECT DISTINCT entity, name, key
                FROM {parsed.aliases} JOIN {page_entities} USING (part, page)"""
    own_aliases = work.table(f"{given} WHERE NOT for_lookup")
    lookup_names = work.table(f"{given} WHERE for_lookup")
    redirects = _follow_redirects(parsed.redirects, entities, own_aliases, exact_titles)
    aliases = work.table(
        f"""(FROM {own_aliases} UNION FROM {redirects})
            EXCEPT SELECT entity, name, key FROM {entities}"""
    )
    known = [entities, aliases, lookup_names]
    if not exact_titles:
        _add_unwritten_pages(entities, known, parsed.targets)
    targets = work.table(_look_up(parsed.targets, known, exact_titles))
    _report(
        targets,
        "Names that are linked but have no page were left out",
        """SELECT arg_min(format('"{}" in "{}"', name, page), (part, target)),
                  count(DISTINCT name)""",
        "WHERE entity IS NULL",
    )
    target_entities = work.table(
        f"SELECT part, target, coalesce(entity, -1) AS entity FROM {targets} ORDER BY part, target"
    )
    for table in targets, own_aliases, redirects, parsed.targets, parsed.redirects, parsed.aliases:
        table.drop()
    return Titles(
        entities,
        aliases,
        lookup_names,
        untitled,
        paths,
        languages,
        page_entities,
        target_entities,
        categories,
        pages,
    )


def _report(table: Table, what: str, example_and_count: str, condition: str = "") -> None:
    ((example, count),) = table.work.rows(f"{example_and_count} FROM {table} {condition}")
    table.work.report.count(what, example or "", count)


def _number_pages(pages: Table) -> tuple[Table, Table]:
    """Return an entity for each title and address, and a table (part, page, entity).

    A page with no URL has the first address of its title. A URL's fragment is no part of that.
    """
    work = pages.work
    addressed = work.view(
        f"""SELECT *, split_part(coalesce(url, arg_min(url, (part, page)) OVER titled, ''), '#', 1)
                   AS address FROM {pages} WINDOW titled AS (PARTITION BY name)"""
    )
    titles = work.table(
        f"""SELECT name, key, address, count(*) AS pages, arg_min(url, (part, page)) AS url,
                   (row_number() OVER (ORDER BY min((part, page))) - 1)::INTEGER AS entity
            FROM {addressed} GROUP BY name, key, address"""
    )
    _report(
        titles,
        "Titles that several pages have were each read as one page",
        """SELECT format('"{}"', arg_min(name, entity)), count(*)""",
        "WHERE pages > 1",
    )
    entities = new_table(work, "entities")
    entities.insert(f"SELECT entity, name, key, url FROM {titles} ORDER BY entity")
    page_entities = work.table(
        f"""SELECT part, page, entity FROM {addressed} JOIN {titles} USING (name, address)
            ORDER BY part, page"""
    )
    titles.drop()
    return entities, page_entities


def _look_up(wanted: Table, known: list[Table], exact_titles: bool) -> str:
    """A query of the rows of `wanted`, with the `entity` that each one's name and key stand for.

    The exact name wins over its key, then the earlier of the `known` tables, then the first entity.
    """
    names = " UNION ALL ".join(
        f"SELECT name, key, entity, {rank} AS rank FROM {table}" for rank, table in enumerate(known)
    )
    best = f"arg_min(entity, (rank, entity)) AS entity FROM ({names})"
    return f"""
        SELECT wanted.*, coalesce(by_name.entity, by_key.entity) AS entity FROM {wanted} AS wanted
        LEFT JOIN (SELECT name, {best} GROUP BY name) AS by_name USING (name)
        LEFT JOIN (SELECT key, {best} WHERE NOT {exact_titles} GROUP BY key) AS by_key USING (key)
    """


def _follow_redirects(
    redirects: Table, entities: Table, aliases: Table, exact_titles: bool
) -> Table:
    """The redirects that end at a page, as aliases of it."""
    work, pages = redirects.work, len(entities)
    # A redirect can lead to another, so each is numbered as if it were one more entity.
    hops = work.table(
        f"""SELECT {pages} + row_number() OVER (ORDER BY name, target) - 1 AS entity, *
            FROM (SELECT DISTINCT * EXCLUDE (part) FROM {redirects})"""
    )
    wanted = work.view(f"SELECT entity AS hop, target AS name, target_key AS key FROM {hops}")
    found = _look_up(wanted, [entities, aliases, hops], exact_titles)
    steps = work.columns(f"SELECT coalesce(entity, hop) AS step FROM ({found}) ORDER BY hop")
    last = chain_ends(np.concatenate([np.arange(pages), steps["step"]]))[pages:]
    ends = work.empty("hop INTEGER, last INTEGER")
    ends.append(hop=pages + np.arange(len(last)), last=last)
    followed = work.view(f"FROM {hops} JOIN {ends} ON hop = entity")
    _report(
        followed,
        "Redirects that lead to no page were left out",
        """SELECT format('"{}"', min(name)), count(*)""",
        f"WHERE last >= {pages}",
    )
    arrived = work.table(f"SELECT last AS entity, name, key FROM {followed} WHERE last < {pages}")
    hops.drop()
    return arrived


def chain_ends(steps: Integers) -> Integers:
    """Where each chain of steps ends; one that loops ends somewhere on its loop.

    >>> chain_ends(np.array([0, 0, 1, 2, 4]))
    array([0, 0, 0, 0, 4])
    """
    for _ in range(len(steps).bit_length()):
        steps = steps[steps]
    return steps


def _add_unwritten_pages(entities: Table, known: list[Table], targets: Table) -> None:
    """In notes, a link is how people name a thing that has no page yet."""
    pages = len(entities)
    keys = " UNION ALL ".join(f"SELECT key FROM {table}" for table in known)
    entities.insert(
        f"""SELECT {pages} + row_number() OVER (ORDER BY key) - 1, min(name), key, NULL
            FROM {targets} ANTI JOIN ({keys}) USING (key) GROUP BY key"""
    )
    _report(
        entities,
        "Names that are linked but have no page became entities",
        """SELECT format('"{}"', arg_min(name, entity)), count(*)""",
        f"WHERE entity >= {pages}",
    )
