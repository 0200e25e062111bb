// What some loads say of some pairs of nodes, whatever the edits have made of it.
// :param {starts: [], ends: [], type: "IS_A", loads: [123]}
UNWIND range(0, size($starts) - 1) AS i
MATCH (start) WHERE elementId(start) = $starts[i]
MATCH (end) WHERE elementId(end) = $ends[i]
MATCH (start)-[edge:IS_A|HAS_TYPE|SUBTYPE_OF|STRUCK_OUT]->(end)
WHERE coalesce(edge.type, type(edge)) = $type AND edge.load IN $loads AND edge.copy_of IS NULL
WITH start, end, sum(coalesce(edge.count, 1)) AS count
RETURN collect([start.id, end.id, toFloat(count)]) AS pairs
