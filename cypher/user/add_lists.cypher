// Join nodes to their look-alikes, by a relationship whose name is put in the CREATE clause.
UNWIND range(0, size($starts) - 1) AS i
MATCH (start) WHERE elementId(start) = $starts[i]
MATCH (end) WHERE elementId(end) = $ends[i]
CREATE (start)-[:NAME {score: $scores[i], reason: $reasons[i], suchlike: $mark, written: $now}]->(end)
RETURN count(*) AS written
