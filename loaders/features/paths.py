"""Paths as attributes: an entity also has what lies beyond the nodes that only it has.

An invoice has one customer, so a customer has the products of her invoices.
"""

from collections import deque
from typing import NamedTuple

from suchlike.core.tuning import step, tunable, tuned
from suchlike.core.workspace import Table
from suchlike.loaders.features.links import Links
from suchlike.loaders.readers.tables.table import quoted

OWNED_SHARE = 2 / 3  # of a step's links, which lead to a node that no other entity has
MOST_OWNERS = 5  # a node that more entities have is a hub, and no path goes through it
MOST_WALKS = 16
COMMON_SHARE = 0.2  # of a walk's nodes, which have to have a step or column for it to end a path
# All paths together may give this many attributes for each link and value, or else this many.
GROWTH, LEAST_BUDGET = 3, 100_000


@tunable("paths")
class Parameters:
    depth: int = step(2, off=0)  # the most nodes that a path goes through


class Paths(NamedTuple):
    ends: Table  # entity, aspect, text, subject, times, emphasis
    # entity, aspect, starts (how many of the entity's links start the path), and is_own (whether
    # those lead to its own nodes, or the path is read from its far end)
    starts: Table


class Walk(NamedTuple):
    """The nodes that entities reach by some steps, each of which leads to nodes of their own."""

    names: tuple[str, ...]  # of the steps
    # Its columns are owner, first (node), first_back (the step from that to the owner), node,
    # back (the step back from the node), times and emphasis.
    reached: Table


def path_attributes(links: Links, values: Table) -> Paths:
    """Return what lies at the end of each path.

    `values` has the columns entity, predicate and text. A path that ends at an entity is also an
    attribute of that entity, so a product has its customers.
    """
    work, depth = values.work, tuned(Parameters).depth
    found = Paths(
        work.empty(
            "entity INTEGER, aspect VARCHAR, text VARCHAR, subject INTEGER, times FLOAT, "
            "emphasis FLOAT"
        ),
        work.empty("entity INTEGER, aspect VARCHAR, starts INTEGER, is_own BOOLEAN"),
    )
    owned = _owned_links(links)
    start = work.view(f"""SELECT entity AS owner, other AS first, back AS first_back, other AS node,
                   step, back, times, emphasis FROM {owned}""")
    walks = deque(_by_step(start, (), links) if depth else ())
    if not walks:
        return found
    degrees = work.table(
        f"""SELECT entity AS node, count(*) AS degree
        FROM (SELECT entity FROM {links.rows} UNION ALL SELECT entity FROM {values}) GROUP BY 1"""
    )
    budget = max(GROWTH * (len(links.rows) + len(values)), LEAST_BUDGET)
    for _ in range(MOST_WALKS):
        if not walks:
            break
        walk = walks.popleft()
        cost = work.value(f"SELECT sum(degree - 1) FROM {walk.reached} JOIN {degrees} USING (node)")
        if cost > budget:
            _count_left_out(walk)
        elif cost:
            budget -= cost
            _add_ends(found, walk, links, values)
            if len(walk.names) < depth:
                walks += _by_step(_one_step_further(walk, owned), walk.names, links)
    for walk in walks:
        _count_left_out(walk)
    return found


def _owned_links(links: Links) -> Table:
    """Return the links of the steps that lead to an entity's own nodes, except those to hubs.

    A category such as a rating has its films to itself too, but there are too few of it to be
    worth comparing: a step needs as many owners as the average owner has nodes.
    """
    return links.rows.work.table(
        f"""
        WITH counted AS (
            FROM {links.rows} JOIN (
                SELECT step, other, count(*) AS owners FROM {links.rows} GROUP BY step, other)
            USING (step, other)
        ), owning AS (
            SELECT step FROM counted GROUP BY step
            HAVING avg((owners = 1)::INTEGER) >= {OWNED_SHARE}
               AND count(DISTINCT entity) >= greatest(2, sqrt(count(*)))
        )
        SELECT * EXCLUDE (owners) FROM counted SEMI JOIN owning USING (step)
        WHERE owners <= {MOST_OWNERS}
        """
    )


def _by_step(reached: Table, earlier: tuple[str, ...], links: Links) -> list[Walk]:
    """Split the reached nodes into a walk for each name of a last step, most owners first."""
    work = reached.work
    return [
        Walk((*earlier, name), work.view(f"FROM {reached} WHERE step IN {tuple(steps) * 2}"))
        for name, steps in work.rows(
            f"""
            WITH named AS (
                SELECT step, if(count(DISTINCT wording) OVER (PARTITION BY far) = 1,
                                coalesce(type, name), name) AS name
                FROM {links.steps} SEMI JOIN {reached} USING (step))
            SELECT name, list(DISTINCT step) FROM {reached} JOIN named USING (step)
            GROUP BY name ORDER BY count(DISTINCT owner) DESC, name
            """
        )
    ]


def _one_step_further(walk: Walk, owned: Table) -> Table:
    return owned.work.table(
        f"""
        SELECT owner, first, first_back, next.other AS node, next.step, next.back,
               walk.times * next.times AS times, walk.emphasis * next.emphasis AS emphasis
        FROM {walk.reached} AS walk JOIN {owned} AS next ON next.entity = walk.node
        WHERE next.step <> walk.back AND next.other <> owner
        """
    )


def _add_ends(found: Paths, walk: Walk, links: Links, values: Table) -> None:
    """Add the links and values of a walk's nodes to their owners, and the owners to those links."""
    work = values.work
    nodes = work.value(f"SELECT count(DISTINCT node) FROM {walk.reached}")
    ends = work.table(
        f"""
        SELECT owner, first, node, name, '' AS text, next.other AS subject, next.back, first_back,
               walk.times * next.times AS times, walk.emphasis * next.emphasis AS emphasis
        FROM {walk.reached} AS walk JOIN {links.rows} AS next ON next.entity = walk.node
        JOIN {links.steps} AS steps ON steps.step = next.step
        WHERE next.step <> walk.back AND next.other <> owner
        UNION ALL
        SELECT owner, first, node, predicate, text, NULL, NULL, NULL, times, emphasis
        FROM {walk.reached} AS walk JOIN {values} AS cells ON cells.entity = walk.node
        -- An invoice's city is no news if it is its customer's.
        WHERE NOT EXISTS (FROM {values} AS own WHERE own.entity = owner AND own.text = cells.text)
        """
    )
    both_ways = work.table(
        f"""
        WITH common AS (
            FROM {ends} WHERE name IN (SELECT name FROM {ends} GROUP BY name
                                       HAVING count(DISTINCT node) >= {COMMON_SHARE * nodes}))
        SELECT owner AS entity, name || ' via ' || $via AS aspect, text, subject, times,
               emphasis, first, true AS is_own FROM common
        UNION ALL
        SELECT subject, last.name || ' via ' || step.name, '', owner, times, emphasis, node, false
        FROM common JOIN {links.steps} AS step ON step.step = common.back
        JOIN {links.steps} AS last ON last.step = first_back
        """,
        {"via": " and ".join(walk.names)},
    )
    found.ends.insert(
        f"""SELECT entity, aspect, text, subject, sum(times), favg(emphasis) FROM {both_ways}
        GROUP BY entity, aspect, text, subject, is_own"""
    )
    found.starts.insert(
        f"SELECT entity, aspect, count(DISTINCT first), is_own FROM {both_ways} GROUP BY ALL"
    )
    ends.drop()
    both_ways.drop()


def _count_left_out(walk: Walk) -> None:
    walk.reached.work.report.count(
        "Paths were left out, to keep the load in proportion to the data",
        f"those through {quoted(' and '.join(walk.names))}",
    )
