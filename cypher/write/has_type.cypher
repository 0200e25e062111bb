// Join entities to their types.
UNWIND range(0, size($starts) - 1) AS i
MATCH (start:SuchlikeEntity) WHERE elementId(start) = $starts[i]
MATCH (end:SuchlikeType) WHERE elementId(end) = $ends[i]
CREATE (start)-[:HAS_TYPE {load: $load}]->(end)
RETURN count(*) AS written
