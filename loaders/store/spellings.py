"""The sorted table in which names are looked up and completed, and its directory.

An entry is a line break, then: the key without accents, the spelling where it differs from that,
the entity's position, flags, and the entity's degree.
"""

from collections.abc import Iterator

import numpy as np

from suchlike.core.names import url_key, without_accents
from suchlike.cypher.format import FIELD, SPELLINGS_PER_ROW, Flag
from suchlike.loaders.staging import Staging
from suchlike.loaders.store.packing import Packer

LAST_WORDS = 3  # a page is also found by this many endings of its title

SPELLINGS = f"""
CREATE TABLE spellings AS
SELECT id, name, key, 0 AS kind FROM live_entities
UNION SELECT id, name, key, {Flag.ALIAS} FROM live_aliases
UNION SELECT id, url, mapped, {Flag.URL} FROM live_entities JOIN url_keys ON text = url
UNION SELECT id, NULL, ltrim(array_to_string(words[start:], ' '), '('), {Flag.PART} FROM (
    SELECT id, words, unnest(range(greatest(2, len(words) - {LAST_WORDS - 1}), len(words) + 1))
           AS start
    FROM (SELECT id, string_split(key, ' ') AS words FROM names WHERE relatable))
"""

ENTRIES = f"""
SELECT degree, concat(
    chr(10), folded, '{FIELD}',
    nullif(replace(replace(name, chr(10), ' '), '{FIELD}', ' '), folded), '{FIELD}',
    position, '{FIELD}', flags, '{FIELD}', degree) AS line
FROM (
    SELECT coalesce(mapped, spellings.key) AS folded, spellings.name, position,
           CASE kind WHEN {Flag.URL} THEN 0 ELSE degree END::UINTEGER AS degree,
           kind + {Flag.RELATABLE} * relatable::INTEGER
           + {Flag.HAS_CONCEPTS} * (position IN (SELECT entity FROM taxonomy))::INTEGER
           + {Flag.HAS_MEMBERS} * (position IN (
               SELECT concept FROM taxonomy UNION SELECT type FROM typed))::INTEGER AS flags
    FROM spellings JOIN names USING (id) LEFT JOIN accented ON text = spellings.key
) WHERE folded != '' ORDER BY folded, position, flags, name
"""


def pack_spellings(packer: Packer, staging: Staging) -> None:
    staging.map_text("SELECT url FROM live_entities WHERE url IS NOT NULL", url_key, "url_keys")
    staging.db.execute(SPELLINGS)
    accented = "SELECT key FROM spellings WHERE strlen(key) != length(key)"
    staging.map_text(accented, without_accents, "accented")
    firsts: list[str] = []
    degrees: list[int] = []

    def rows() -> Iterator[bytes]:
        for batch in staging.batches(ENTRIES, 1000 * SPELLINGS_PER_ROW):
            starts = range(0, len(batch["line"]), SPELLINGS_PER_ROW)
            degrees.extend(np.maximum.reduceat(batch["degree"], starts).tolist())
            for start in starts:
                lines = batch["line"][start : start + SPELLINGS_PER_ROW]
                firsts.append(lines[0][1:].partition(FIELD)[0])
                yield "".join(lines).encode()

    packer.rows("spellings", rows())
    packer.rows("directory", ["\n".join(firsts).encode(), np.array(degrees, "<u4").tobytes()])
    staging.db.execute("DROP TABLE spellings")
