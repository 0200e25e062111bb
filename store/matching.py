"""Which entities of the graph a source's entities are.

An entity never changes the key of its name, so only entities with the same key are compared. They
are matched by the id or path that the replaced source gave them, then by URL, then by an id that
another source gives a namesake too, then by spelling, and last by the key alone. Whatever is left
is new, as a renamed row is: the edits and lists find that by its id.
"""

import numpy as np

from suchlike.core.names import are_distinct_symbols
from suchlike.core.workspace import Table
from suchlike.index.identifiers import Identifier, unique_identifiers
from suchlike.index.reading import Index
from suchlike.index.version import StoredSource
from suchlike.store.staged import StagedSource

_IDENTIFIER_COLUMNS = (
    "id INTEGER, scope VARCHAR, identifier VARCHAR, is_path BOOLEAN, is_element_id BOOLEAN"
)


class Matcher:
    """`claims` are the sources' names for the graph's entities, and `unclaimed` its others."""

    def __init__(
        self, index: Index, source: StagedSource, described: Table, claims: Table, unclaimed: Table
    ) -> None:
        self._index, self._work = index, described.work
        self._claims = claims
        self._new = _with_identifiers(source, described)
        self._known = self._work.table(
            f"""
            FROM (SELECT id, key, name, url, degree, source FROM {claims}
                  UNION ALL SELECT id, key, name, NULL, 0, NULL FROM {unclaimed})
            SEMI JOIN {described} USING (key)
            """
        )
        self._ids = self._work.empty("entity INTEGER, id INTEGER, is_new BOOLEAN")

    def assign_ids(self, replaced: StoredSource | None, next_id: int) -> Table:
        """Return a table (entity, id, is_new). New entities are numbered from `next_id`."""
        if len(self._known):
            self._match(replaced)
        # In alphabetical order, so that ties among a load's entities can be broken by their ids.
        self._ids.insert(
            f"""
            SELECT entity, {next_id} - 1 + row_number() OVER (
                       ORDER BY key, name, scope, identifier, url, entity), true
            FROM {self._new} ANTI JOIN {self._ids} USING (entity)
            """
        )
        self._known.drop()
        return self._ids

    def _match(self, replaced: StoredSource | None) -> None:
        earlier, known = self._earlier_identifiers(replaced), self._known
        if len(earlier):
            self._pair(f"FROM {known} JOIN {earlier} USING (id)", "key, scope, identifier")
        self._pair(f"FROM {known}", "key, url")
        if replaced:
            self._withdraw_claims(replaced, earlier)
        rivals = self._ambiguous_identifiers()
        if len(rivals):
            self._pair(f"FROM {known} JOIN {rivals} USING (id)", "key, identifier")
        # Two rows or pages that each have a key are not joined on a name that others share. Nor is
        # a page that has changed its title the one that had that title.
        guesses = f"""
            ours.identifier IS NOT NULL AND (
                pair.id IN (SELECT id FROM {rivals})
                OR pair.id IN (SELECT id FROM {earlier} WHERE is_path)
                   AND ours.identifier IN (SELECT identifier FROM {earlier} WHERE is_path))
        """
        self._pair(f"FROM {known}", "key, name", unless=guesses)
        self._pair(f"FROM {known}", "key", unless=guesses)

    def _pair(self, theirs: str, columns: str, unless: str = "false") -> None:
        """Pair off the unmatched entities that agree in `columns`, the best connected first."""
        new, ids = self._new, self._ids
        pairs = self._work.table(
            f"""
            WITH theirs AS (
                SELECT id, {columns}, row_number() OVER (
                           PARTITION BY {columns} ORDER BY sum(degree) DESC, id) AS place
                FROM ({theirs}) ANTI JOIN {ids} USING (id) GROUP BY id, {columns}
            ), ours AS (
                SELECT entity, {columns}, row_number() OVER (
                           PARTITION BY {columns} ORDER BY degree DESC, identifier, url, entity
                       ) AS place
                FROM {new} ANTI JOIN {ids} USING (entity)
                WHERE key IN (SELECT key FROM {self._known})
            )
            SELECT min(entity) AS entity, id FROM ours JOIN theirs USING ({columns}, place)
            GROUP BY id
            """
        )
        if columns == "key":
            self._part_symbols(pairs)
        ids.insert(
            f"""SELECT entity, min(id), false FROM {pairs} AS pair JOIN {new} AS ours USING (entity)
                WHERE NOT ({unless}) GROUP BY entity"""
        )
        pairs.drop()

    def _part_symbols(self, pairs: Table) -> None:
        """Delete the pairs of two symbols that differ in letter case, such as CO and Co."""
        spellings = self._work.rows(
            f"""
            SELECT entity, ours.name, theirs.name FROM {pairs}
            JOIN {self._new} AS ours USING (entity) JOIN {self._known} AS theirs USING (id)
            WHERE NOT contains(ours.key, ' ') AND ours.name != ours.key
              AND theirs.name != theirs.key
            """
        )
        if apart := [entity for entity, *names in spellings if are_distinct_symbols(*names)]:
            self._work.rows(f"DELETE FROM {pairs} WHERE entity IN $apart", {"apart": apart})

    def _withdraw_claims(self, replaced: StoredSource, earlier: Table) -> None:
        """Keep a new row or page from inheriting the entity of an old one that had its name.

        A page whose path has gone may only have moved, and Neo4j may have renumbered a node. If no
        id or URL at all is in both loads, the source has changed its keys. Then names decide.
        """
        new, own = self._new, f"source = {replaced.number}"
        returning = self._work.view(f"FROM {earlier} SEMI JOIN {new} USING (scope, identifier)")
        has_same_ids = self._work.value(f"SELECT EXISTS (FROM {returning})")
        has_same_urls = self._work.value(
            f"SELECT EXISTS (FROM {self._claims} SEMI JOIN {new} USING (url) WHERE {own})"
        )
        self._work.rows(
            f"""
            DELETE FROM {self._known} WHERE {own} AND (
                id IN (SELECT id FROM {returning} WHERE is_path)
                OR {has_same_ids}
                   AND id IN (SELECT id FROM {earlier} WHERE NOT (is_path OR is_element_id))
                OR {has_same_urls} AND url IS NOT NULL AND id NOT IN (SELECT id FROM {earlier}))
            """
        )

    def _earlier_identifiers(self, replaced: StoredSource | None) -> Table:
        table = self._work.empty(_IDENTIFIER_COLUMNS)
        if replaced and (source := self._index.identifiers.sources.get(replaced.name)):
            for entities, identifiers in source.all():
                _append(table, entities, identifiers)
        return table

    def _ambiguous_identifiers(self) -> Table:
        """Return the identifiers of the unmatched known entities whose name has several bearers."""
        table = self._work.empty(_IDENTIFIER_COLUMNS)
        if self._index.identifiers:
            entities = self._work.columns(
                f"""
                SELECT DISTINCT id FROM {self._known} ANTI JOIN {self._ids} USING (id)
                WHERE key IN (
                    SELECT key FROM {self._known} GROUP BY key HAVING count(DISTINCT id) > 1
                    UNION ALL SELECT key FROM {self._new} WHERE identifier IS NOT NULL
                              GROUP BY key HAVING count(*) > 1)
                """
            )["id"].tolist()
            _append(table, entities, self._index.identifiers.of(entities))
        return table


def _with_identifiers(source: StagedSource, described: Table) -> Table:
    """Add the columns `scope` and `identifier`: the table of each entity, and its id or path."""
    work, identifiers = described.work, unique_identifiers(source.details)
    if identifiers is None:
        return work.view(f"SELECT *, '' AS scope, NULL::VARCHAR AS identifier FROM {described}")
    return work.view(
        f"""SELECT own.*, scope, text AS identifier
            FROM {described} AS own LEFT JOIN {identifiers} USING (entity)"""
    )


def _append(table: Table, entities: list[int], identifiers: list[Identifier | None]) -> None:
    known = {entity: it for entity, it in zip(entities, identifiers, strict=True) if it}
    table.append(
        id=np.array(list(known)),
        scope=[it.table for it in known.values()],
        identifier=[it.text for it in known.values()],
        is_path=np.array([it.is_path for it in known.values()]),
        is_element_id=np.array([it.is_element_id for it in known.values()]),
    )
