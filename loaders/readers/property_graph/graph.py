"""Nodes to entities, labels to types, relationships to facts and properties to attributes."""

from dataclasses import dataclass

import numpy as np

from suchlike.core.errors import InvalidRequestError
from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.cypher.gateway import Gateway, Rows
from suchlike.loaders.readers.predicates import reversed_predicate
from suchlike.loaders.readers.property_graph.fetching import Selected, pages, select
from suchlike.loaders.readers.property_graph.nodes import address_of, name_of, values_of
from suchlike.loaders.readers.property_graph.origin import Selection
from suchlike.loaders.readers.records import Records
from suchlike.store.staged import StagedSource, add_entities

NAME_KEYS_SHOWN = 10


@dataclass(frozen=True)
class Nodes:
    names: Table  # id, name, key, url, named_by, is_fallback
    labels: Table  # id, label
    values: Table  # id, predicate, text, number


def read_neo4j(
    gateway: Gateway, selection: Selection, work: Workspace, progress: Progress
) -> Records:
    with progress.stage("Reading relationships"):
        selected = select(gateway, selection, work)
    with progress.stage("Reading nodes") as advance:
        nodes = Nodes(
            work.empty(
                """id VARCHAR, name VARCHAR, key VARCHAR, url VARCHAR, named_by VARCHAR,
                is_fallback BOOLEAN"""
            ),
            work.empty("id VARCHAR, label VARCHAR"),
            work.empty("id VARCHAR, predicate VARCHAR, text VARCHAR, number DOUBLE"),
        )
        for rows in pages(gateway, "user/nodes", f"FROM {selected.nodes}", work):
            _add_nodes(nodes, rows)
            advance(len(rows))
        numbered = work.table(
            f"SELECT (row_number() OVER (ORDER BY name, id) - 1)::INTEGER AS entity, * "
            f"FROM {nodes.names} ORDER BY entity"
        )
        if not len(numbered):
            raise InvalidRequestError(
                f"{gateway.place} has no such nodes, other than those that suchlike keeps.",
                parameter="query" if selection.query else "uri",
            )
        neighbours = _neighbours(gateway, selected)
    with progress.stage("Sorting out types and facts"):
        _report(selected, numbered, neighbours)
        links = _with_predicates(selected.links)
        facts = work.table(
            f"""
            SELECT DISTINCT one.entity, other.entity AS other, predicate FROM {links}
            JOIN {numbered} AS one ON one.id = start JOIN {numbered} AS other ON other.id = finish
            WHERE start != finish ORDER BY ALL
            """
        )
        values = _values(nodes.values, links, numbered, neighbours)
        entities = work.table(f"SELECT entity, name, key, url FROM {numbered}")
        types = _add_types(entities, nodes.labels, numbered)
        source = StagedSource(
            entities,
            isa=work.table(f"SELECT entity, type AS concept, 1::DOUBLE AS count FROM {types}"),
            facts=facts,
            types=types,
            details={"id": work.view(f"SELECT entity, id AS text FROM {numbered}")},
        )
    return Records(source, values)


def predicate_of(relationship_type: str) -> str:
    """
    >>> [predicate_of(it) for it in ("ACTED_IN", "birthPlace", "P106")]
    ['acted in', 'birthPlace', 'P106']
    """
    words = relationship_type.replace("_", " ").split() or ["related"]
    shouted = relationship_type.isupper()
    return " ".join(it.lower() if shouted and not it[-1].isdigit() else it for it in words)


def _add_nodes(nodes: Nodes, rows: Rows) -> None:
    report = nodes.names.work.report
    namings = [name_of(row["id"], row["labels"], row["properties"]) for row in rows]
    nodes.names.append(
        id=[row["id"] for row in rows],
        name=[naming.name for naming in namings],
        key=[name_key(naming.name) for naming in namings],
        url=[address_of(row["properties"]) for row in rows],
        named_by=[" and ".join(naming.keys) for naming in namings],
        is_fallback=np.array([naming.is_fallback for naming in namings]),
    )
    nodes.labels.append(
        id=[row["id"] for row in rows for _ in row["labels"]],
        label=[label for row in rows for label in row["labels"]],
    )
    values = [
        (row["id"], *value)
        for row, naming in zip(rows, namings, strict=True)
        for value in values_of(row["properties"], naming, report)
    ]
    if values:
        ids, keys, texts, numbers = zip(*values, strict=True)
        nodes.values.append(id=ids, predicate=keys, text=texts, number=np.array(numbers))


def _neighbours(gateway: Gateway, selected: Selected) -> Table:
    """A table (id, name) of the nodes that were not selected, but are linked to one that was."""
    work = selected.nodes.work
    neighbours = work.empty("id VARCHAR, name VARCHAR")
    ids = f"SELECT unnest([start, finish]) FROM {selected.links} EXCEPT FROM {selected.nodes}"
    for rows in pages(gateway, "user/nodes", ids, work):
        neighbours.append(
            id=[row["id"] for row in rows],
            name=[name_of(row["id"], row["labels"], row["properties"]).name for row in rows],
        )
    return neighbours


def _with_predicates(links: Table) -> Table:
    work = links.work
    predicates = work.mapped(f"SELECT type FROM {links}", predicate_of)
    reversals = work.mapped(f"SELECT mapped FROM {predicates}", reversed_predicate)
    return work.view(
        f"""
        SELECT start, finish, forward.mapped AS predicate, backward.mapped AS reversal
        FROM {links} JOIN {predicates} AS forward ON forward.text = type
        JOIN {reversals} AS backward ON backward.text = forward.mapped
        """
    )


def _values(properties: Table, links: Table, numbered: Table, neighbours: Table) -> Table:
    """Properties, and the names of neighbours: `--label Movie` still knows who directed what."""
    return links.work.table(
        f"""
        SELECT DISTINCT entity, predicate, text, number FROM (
            FROM {properties}
            UNION ALL SELECT start, predicate, name, NULL
                      FROM {links} JOIN {neighbours} ON id = finish
            UNION ALL SELECT finish, reversal, name, NULL
                      FROM {links} JOIN {neighbours} ON id = start)
        JOIN {numbered} USING (id)
        """
    )


def _add_types(entities: Table, labels: Table, numbered: Table) -> Table:
    """Add an entity for each label, and give the table of types."""
    work = entities.work
    names = list(work.columns(f"SELECT DISTINCT label FROM {labels} ORDER BY label")["label"])
    types = work.empty("type INTEGER, label VARCHAR")
    types.append(type=np.array(add_entities(entities, names, [None] * len(names))), label=names)
    return work.table(
        f"""
        SELECT entity, type FROM {labels} JOIN {numbered} USING (id) JOIN {types} USING (label)
        ORDER BY ALL
        """
    )


def _report(selected: Selected, numbered: Table, neighbours: Table) -> None:
    work = numbered.work
    keys = work.columns(
        f"""SELECT named_by FROM {numbered} WHERE NOT is_fallback
        GROUP BY named_by ORDER BY count(*) DESC, named_by LIMIT {NAME_KEYS_SHOWN}"""
    )["named_by"]
    if len(keys):
        work.report.say(f"Names are from these properties: {', '.join(keys)}.")
    links = f"(SELECT DISTINCT * FROM {selected.links})"
    for what, examples in (
        (
            "Nodes with no name are called by their id, or by their label and number",
            f"SELECT name FROM {numbered} WHERE is_fallback",
        ),
        (
            "Nodes outside the selection became attributes of those that they are linked to",
            f"SELECT name FROM {neighbours}",
        ),
        (
            "Nodes that suchlike keeps, or that were deleted meanwhile, were left out",
            f"FROM {selected.nodes} EXCEPT SELECT id FROM {numbered}",
        ),
        (
            "Relationships were loaded without their properties",
            f"SELECT type FROM {links} WHERE has_properties",
        ),
        (
            "Relationships from a node to itself were left out",
            f"SELECT type FROM {links} WHERE start = finish",
        ),
    ):
        ((count, first),) = work.rows(f"SELECT count(*), min(it) FROM ({examples}) AS found(it)")
        work.report.count(what, f'"{first}"', count)
