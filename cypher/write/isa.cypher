// Create isA edges. $starts and $ends are indexes into $nodes.
UNWIND $nodes AS id
MATCH (node) WHERE elementId(node) = id
WITH collect(node) AS nodes
WHERE size(nodes) = size($nodes)
UNWIND range(0, size($starts) - 1) AS i
WITH i, nodes[$starts[i]] AS start, nodes[$ends[i]] AS end
CREATE (start)-[:IS_A {count: $count[i], load: $load}]->(end)
RETURN count(*) AS written
