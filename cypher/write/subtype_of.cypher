// Join types to their parents.
UNWIND range(0, size($starts) - 1) AS i
MATCH (start:SuchlikeType) WHERE elementId(start) = $starts[i]
MATCH (end:SuchlikeType) WHERE elementId(end) = $ends[i]
CREATE (start)-[:SUBTYPE_OF {load: $load}]->(end)
RETURN count(*) AS written
