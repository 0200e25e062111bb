"""Each row's cells as one text, which `service/graph/cells.py` reads back."""

import numpy as np

from suchlike.core.workspace import Table
from suchlike.index.features import CELL_END, TITLE_END
from suchlike.loaders.readers.records import Records

TEXT_CHARACTERS = 300
CELLS_PER_QUERY = 2_000_000  # an ordered `string_agg` cannot spill to disk


def cell_texts(records: Records) -> Table:
    """Return a table (entity, text) of each entity's values, in the order of their titles.

    A column of facts keeps only its place: its values are read from the graph, as edited.
    """
    values, facts, titles = records.values, records.source.table("facts"), records.titles
    work = values.work
    order = work.empty("title VARCHAR, place INTEGER")
    order.append(title=titles, place=np.arange(len(titles)))
    cells = f"""
        SELECT entity, predicate,
               if(number IS NOT NULL AND suffix(text, '.0'), text[:-3], text) AS text FROM {values}
        UNION ALL
        SELECT DISTINCT entity, predicate, '' FROM {facts} SEMI JOIN {order} ON title = predicate
    """
    if records.texts is not None:
        cells += f"""
            UNION ALL SELECT entity, 'text', trim(left(text, {TEXT_CHARACTERS}))
                             || if(length(text) > {TEXT_CHARACTERS}, '…', '') FROM {records.texts}
        """
    # A column with several units has a predicate for each, such as "length (min)".
    columns = work.table(
        rf"""
        SELECT predicate, {_on_one_line("predicate")} AS title,
               row_number() OVER (ORDER BY min(coalesce(own.place, base.place)), predicate) AS place
        FROM (SELECT DISTINCT predicate FROM ({cells}))
        LEFT JOIN {order} AS own ON own.title = predicate
        LEFT JOIN {order} AS base ON base.title = regexp_replace(predicate, ' \([^(]*\)$', '')
        GROUP BY predicate
        """
    )
    texts = work.empty("entity INTEGER, text VARCHAR")
    queries = len(values) // CELLS_PER_QUERY + 1
    for remainder in range(queries):
        texts.insert(
            f"""
            SELECT entity, string_agg(title || '{TITLE_END}' || {_on_one_line("text")}
                                      || '{CELL_END}', '' ORDER BY place, text)
            FROM ({cells}) JOIN {columns} USING (predicate)
            WHERE entity % {queries} = {remainder} GROUP BY entity
            """
        )
    return texts


def _on_one_line(text: str) -> str:
    return f"replace(replace({text}, '{TITLE_END}', ' '), '{CELL_END}', ' ')"
