// Join the subjects of facts to their objects.
UNWIND range(0, size($starts) - 1) AS i
MATCH (start) WHERE elementId(start) = $starts[i]
MATCH (end) WHERE elementId(end) = $ends[i]
CREATE (start)-[:FACT {predicate: $predicates[i], load: $load}]->(end)
RETURN count(*) AS written
