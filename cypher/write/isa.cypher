// Join entities to their concepts.
UNWIND range(0, size($starts) - 1) AS i
MATCH (start:SuchlikeEntity) WHERE elementId(start) = $starts[i]
MATCH (end:SuchlikeEntity) WHERE elementId(end) = $ends[i]
CREATE (start)-[:IS_A {count: $counts[i], load: $load}]->(end)
RETURN count(*) AS written
