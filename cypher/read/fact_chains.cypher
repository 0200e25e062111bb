// For each entity that two others share, the shortest chain of facts from each of the two to it.
// :param {graph: "default", live: [123], ends: [["ann", 7], ["bob", 9]], shared: [["tea", 3]]}
MATCH (a:SuchlikeEntity {key: $ends[0][0], graph: $graph, id: $ends[0][1]})
MATCH (b:SuchlikeEntity {key: $ends[1][0], graph: $graph, id: $ends[1][1]})
UNWIND $shared AS wanted
MATCH (shared:SuchlikeEntity {key: wanted[0], graph: $graph, id: wanted[1]})
MATCH there = shortestPath((a)-[:FACT*..3]-(shared))
WHERE all(edge IN relationships(there) WHERE edge.load IN $live)
MATCH back = shortestPath((shared)-[:FACT*..3]-(b))
WHERE all(edge IN relationships(back) WHERE edge.load IN $live)
WITH shared, nodes(there) + nodes(back)[1..] AS nodes,
     relationships(there) + relationships(back) AS edges
RETURN shared.id AS shared, [node IN nodes | node.id] AS ids,
       [i IN range(0, size(edges) - 1) | [edges[i].predicate, startNode(edges[i]) = nodes[i]]] AS steps
