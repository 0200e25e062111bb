"""Nodes to entities, labels to types, relationships to facts and properties to attributes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from suchlike.core.errors import InvalidRequestError
from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.cypher.gateway import Gateway
from suchlike.loaders.readers.column_titles import DISTINCT_NAMES_SHARE
from suchlike.loaders.readers.predicates import reversed_predicate
from suchlike.loaders.readers.property_graph.fetching import Selected, id_pages, node_pages, select
from suchlike.loaders.readers.property_graph.nodes import NO_LABEL, KeyProperties, Node
from suchlike.loaders.readers.property_graph.origin import Selection
from suchlike.loaders.readers.property_graph.user_keys import (
    check_id_properties,
    key_labels,
    key_properties,
)
from suchlike.loaders.readers.records import Records
from suchlike.loaders.readers.vectors import VectorReader
from suchlike.store.staged import StagedSource, add_entities

NAME_KEYS_SHOWN = 10

# `name` and `named_by` are NULL for a node that has no name, and `fallback` is made of its id.
_NAME_COLUMNS = """
    id VARCHAR, user_key VARCHAR, id_property VARCHAR, url VARCHAR, label VARCHAR,
    name VARCHAR, named_by VARCHAR, is_guess BOOLEAN, fallback VARCHAR, fallback_by VARCHAR
"""


@dataclass(frozen=True)
class Nodes:
    names: Table  # has `_NAME_COLUMNS`
    labels: Table  # id, label
    values: Table  # id, predicate, text, number


def read_neo4j(
    gateway: Gateway,
    selection: Selection,
    id_properties: Sequence[str],
    work: Workspace,
    progress: Progress,
    vector_property: str | None = None,
) -> Records:
    """A node is known by the first of `id_properties` that it has, or else by its element id."""
    with progress.stage("Reading relationships"):
        selected = select(gateway, selection, work)
    keys = key_properties(id_properties, selected.labels)
    with progress.stage("Reading nodes") as advance:
        nodes = Nodes(
            work.empty(_NAME_COLUMNS),
            work.empty("id VARCHAR, label VARCHAR"),
            work.empty("id VARCHAR, predicate VARCHAR, text VARCHAR, number DOUBLE"),
        )
        vectors, reader = work.empty("id VARCHAR, vector BLOB"), VectorReader()
        for page in node_pages(gateway, id_pages(f"FROM {selected.nodes}", work)):
            _add_nodes(nodes, page, keys, vector_property)
            if vector_property is not None:
                _add_vectors(vectors, page, vector_property, reader)
            advance(len(page))
        if not len(nodes.names):
            raise InvalidRequestError(
                f"{gateway.place} has no such nodes, other than those that suchlike keeps.",
                parameter="query" if selection.query else "uri",
            )
        if vector_property is not None and not len(vectors):
            raise InvalidRequestError(
                f'No node has a vector in the property "{vector_property}".', parameter="vector"
            )
        check_id_properties(keys, nodes.names, nodes.values)
        numbered = _numbered(nodes)
        neighbours = _neighbours(gateway, selected)
    with progress.stage("Sorting out types and facts"):
        _report(selected, numbered, neighbours)
        links = _with_predicates(selected.links)
        amounts = _amounts(links, numbered)
        values = _values(nodes.values, links, numbered, neighbours)
        entities = work.table(f"SELECT entity, name, key, url FROM {numbered}")
        types = _add_types(entities, nodes.labels, numbered)
        source = StagedSource(
            entities,
            isa=work.table(f"SELECT entity, type AS concept, 1::DOUBLE AS count FROM {types}"),
            facts=work.view(f"SELECT entity, other, predicate FROM {amounts}"),
            types=types,
            details={
                "id": work.view(f"SELECT entity, coalesce(user_key, id) AS text FROM {numbered}")
            },
            settings={"id_properties": keys, "nodes": len(numbered)},
        )
        if id_properties:
            _report_missing_keys(numbered)
            source.details["table"] = work.view(
                f"SELECT entity, key_label AS text FROM {numbered} WHERE user_key IS NOT NULL"
            )
    own_vectors = work.view(f"SELECT entity, vector FROM {vectors} JOIN {numbered} USING (id)")
    return Records(source, values, amounts=amounts, vectors=own_vectors if len(vectors) else None)


def predicate_of(relationship_type: str) -> str:
    """
    >>> [predicate_of(it) for it in ("ACTED_IN", "birthPlace", "P106")]
    ['acted in', 'birthPlace', 'P106']
    """
    words = relationship_type.replace("_", " ").split() or ["related"]
    shouted = relationship_type.isupper()
    return " ".join(it.lower() if shouted and not it[-1].isdigit() else it for it in words)


def _add_nodes(
    nodes: Nodes, page: list[Node], id_properties: KeyProperties, vector_property: str | None
) -> None:
    report = nodes.names.work.report
    keys = [node.user_key(id_properties) for node in page]
    names = [node.name() for node in page]
    fallbacks = list(map(Node.fallback_name, page, keys))
    nodes.names.append(
        id=[node.id for node in page],
        user_key=[key and key.text for key in keys],
        id_property=[key and key.keys[0] for key in keys],
        url=[node.address() for node in page],
        label=[min(node.labels, default="") for node in page],
        name=[name and name.text for name in names],
        named_by=[name and " and ".join(name.keys) for name in names],
        is_guess=np.array([bool(name and name.is_guess) for name in names]),
        fallback=[fallback.text for fallback in fallbacks],
        fallback_by=["".join(fallback.keys) for fallback in fallbacks],
    )
    nodes.labels.append(
        id=[node.id for node in page for _ in node.labels],
        label=[label for node in page for label in node.labels],
    )
    values = []
    for node, key, name, fallback in zip(page, keys, names, fallbacks, strict=True):
        # A guessed name stays among the values until it is known to be used.
        skipped = [*(key.keys if key else ()), *(name.keys if name and not name.is_guess else ())]
        skipped += [vector_property] if vector_property else []
        values += [(node.id, *it) for it in node.values((name or fallback).text, skipped, report)]
    if values:
        ids, predicates, texts, numbers = zip(*values, strict=True)
        nodes.values.append(id=ids, predicate=predicates, text=texts, number=np.array(numbers))


def _add_vectors(vectors: Table, page: list[Node], key: str, reader: VectorReader) -> None:
    found = {}
    for node in page:
        try:
            if vector := reader.read(node.properties.get(key)):
                found[node.id] = vector
        except ValueError as error:
            name = (node.name() or node.fallback_name()).text
            raise InvalidRequestError(f'The node "{name}": {error}', parameter="vector") from None
    vectors.append(id=list(found), vector=list(found.values()))


def _numbered(nodes: Nodes) -> Table:
    """The nodes with their entity numbers, and the names that they are to have."""
    work = nodes.names.work
    named = work.table(
        f"""
        SELECT id, user_key, url, names.label, key_labels.label AS key_label,
               name IS NULL OR is_guess AND NOT are_distinct AS is_fallback,
               if(is_fallback, fallback, name) AS shown,
               if(is_fallback, fallback_by, names.named_by) AS shown_by
        FROM {nodes.names} AS names
        LEFT JOIN {key_labels(nodes.names, nodes.labels)} AS key_labels USING (id)
        LEFT JOIN (
            SELECT label, named_by,
                   count(DISTINCT name) >= {DISTINCT_NAMES_SHARE} * count(*) AS are_distinct
            FROM {nodes.names} WHERE is_guess GROUP BY ALL
        ) AS guesses ON guesses.label = names.label AND guesses.named_by = names.named_by
        """
    )
    keys = work.mapped(f"SELECT shown FROM {named}", name_key)
    return work.table(
        f"""
        SELECT (row_number() OVER (ORDER BY shown, user_key, id) - 1)::INTEGER AS entity,
               id, user_key, url, label, key_label, is_fallback,
               shown AS name, mapped AS key, shown_by AS named_by
        FROM {named} JOIN {keys} ON text = shown ORDER BY entity
        """
    )


def _neighbours(gateway: Gateway, selected: Selected) -> Table:
    """A table (id, name) of the nodes that were not selected, but are linked to one that was."""
    work = selected.nodes.work
    neighbours = work.empty("id VARCHAR, name VARCHAR")
    ids = f"SELECT unnest([start, finish]) FROM {selected.links} EXCEPT FROM {selected.nodes}"
    for page in node_pages(gateway, id_pages(ids, work)):
        neighbours.append(
            id=[node.id for node in page],
            name=[(node.name() or node.fallback_name()).text for node in page],
        )
    return neighbours


def _with_predicates(links: Table) -> Table:
    work = links.work
    predicates = work.mapped(f"SELECT type FROM {links}", predicate_of)
    reversals = work.mapped(f"SELECT mapped FROM {predicates}", reversed_predicate)
    return work.view(
        f"""
        SELECT start, finish, quantity, forward.mapped AS predicate, backward.mapped AS reversal
        FROM {links} JOIN {predicates} AS forward ON forward.text = type
        JOIN {reversals} AS backward ON backward.text = forward.mapped
        """
    )


def _amounts(links: Table, numbered: Table) -> Table:
    return links.work.table(
        f"""
        SELECT one.entity, other.entity AS other, predicate, count(*)::INTEGER AS times,
               sum(quantity) FILTER (isfinite(quantity)) AS quantity
        FROM {links}
        JOIN {numbered} AS one ON one.id = start JOIN {numbered} AS other ON other.id = finish
        WHERE start != finish GROUP BY ALL ORDER BY ALL
        """
    )


def _values(properties: Table, links: Table, numbered: Table, neighbours: Table) -> Table:
    """Properties, and the names of neighbours: `--label Movie` still knows who directed what."""
    return links.work.table(
        f"""
        SELECT DISTINCT entity, predicate, text, number FROM (
            SELECT properties.* FROM {properties} AS properties JOIN {numbered} USING (id)
            WHERE predicate <> named_by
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
        SELECT entity, type FROM {labels} JOIN {types} USING (label) JOIN {numbered} USING (id)
        ORDER BY ALL
        """
    )


def _report_missing_keys(numbered: Table) -> None:
    for label, count, first in numbered.work.rows(
        f"""SELECT label, count(*), min(name) FROM {numbered} WHERE user_key IS NULL
        GROUP BY label ORDER BY label"""
    ):
        what = f"Nodes :{label or NO_LABEL} with no key of their own in --id"
        numbered.work.report.count(f"{what} are known by their elementId", f'"{first}"', count)


def _report(selected: Selected, numbered: Table, neighbours: Table) -> None:
    work = numbered.work
    keys = work.columns(
        f"""SELECT named_by FROM {numbered} WHERE NOT is_fallback
        GROUP BY named_by ORDER BY count(*) DESC, named_by LIMIT {NAME_KEYS_SHOWN}"""
    )["named_by"]
    if len(keys):
        work.report.say(f"Names are from these properties: {', '.join(keys)}.")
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
            "Relationships were loaded with a quantity",
            f"SELECT type FROM {selected.links} WHERE isfinite(quantity)",
        ),
        (
            "Relationships were loaded without their other properties",
            f"SELECT type FROM {selected.links} WHERE has_more",
        ),
        (
            "Relationships from a node to itself were left out",
            f"SELECT type FROM {selected.links} WHERE start = finish",
        ),
    ):
        ((count, first),) = work.rows(f"SELECT count(*), min(it) FROM ({examples}) AS found(it)")
        work.report.count(what, f'"{first}"', count)
