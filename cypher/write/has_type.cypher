// Join entities to their types.
UNWIND range(0, size($starts) - 1) AS i
MATCH (start) WHERE elementId(start) = $starts[i]
MATCH (end) WHERE elementId(end) = $ends[i]
CREATE (start)-[:HAS_TYPE {load: $load}]->(end)
RETURN count(*) AS written
