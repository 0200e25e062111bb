"""Entities that are known by their table and their id in it."""

from suchlike.core.names import name_key
from suchlike.core.workspace import Table, Workspace
from suchlike.loaders.readers.column_titles import name_from_id
from suchlike.store.staged import StagedSource, new_table


class KeyedEntities:
    def __init__(self, work: Workspace) -> None:
        self.kinds = work.empty("entity INTEGER, kind VARCHAR, id VARCHAR")
        keyed = f"FROM {self.kinds} WHERE id IS NOT NULL"
        self.source = StagedSource(
            new_table(work, "entities"),
            details={
                "id": work.view(f"SELECT entity, id AS text {keyed}"),
                "table": work.view(f"SELECT entity, kind AS text {keyed}"),
            },
        )

    def add(self, kind: str, rows: str) -> Table:
        """Make an entity of each row of a query (line, id, name), and return (line, entity).

        A row with an empty name is called by its id, or else by its line.
        """
        entities, work = self.source.entities, self.kinds.work
        numbered = work.table(
            f"""SELECT ({len(entities)} + row_number() OVER (ORDER BY id, name, line) - 1)::INTEGER
                       AS entity, line, id, name
            FROM ({rows}) AS rows(line, id, name) ORDER BY entity"""
        )
        for batch in work.batches(
            f"SELECT entity, name, coalesce(id, line::VARCHAR) AS id FROM {numbered} ORDER BY 1"
        ):
            named = zip(batch["name"], batch["id"], strict=True)
            names = [name or name_from_id(kind, id) for name, id in named]
            entities.append(entity=batch["entity"], name=names, key=list(map(name_key, names)))
        self.kinds.insert(f"SELECT entity, $kind, id FROM {numbered}", {"kind": kind})
        return work.view(f"SELECT line, entity FROM {numbered}")
