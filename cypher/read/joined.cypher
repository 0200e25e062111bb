// A row if any path of up to three steps joins two entities, even one through a hub.
// :param {graph: "default", live: [123], nodes: [["brazil", 7], ["india", 9]]}
MATCH (a:SuchlikeEntity {key: $nodes[0][0], graph: $graph, id: $nodes[0][1]})
MATCH (b:SuchlikeEntity {key: $nodes[1][0], graph: $graph, id: $nodes[1][1]})
MATCH path = shortestPath((a)-[:MENTIONS|FACT|IS_A*..3]-(b))
WHERE all(edge IN relationships(path) WHERE edge.load IN $live)
RETURN length(path) AS steps
