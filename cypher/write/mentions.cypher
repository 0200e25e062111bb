// Join pages to the entities that they mention.
UNWIND range(0, size($starts) - 1) AS i
MATCH (start:SuchlikeEntity) WHERE elementId(start) = $starts[i]
MATCH (end:SuchlikeEntity) WHERE elementId(end) = $ends[i]
CREATE (start)-[:MENTIONS {count: $counts[i], linked: $linked[i], sentence: $sentences[i], load: $load}]->(end)
RETURN count(*) AS written
