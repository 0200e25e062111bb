// The best paths between two entities, over mentions, facts and concepts, avoiding hubs.
// :param {graph: "demo", from: "Brad Pitt", to: "Backstreet Boys", limit: 5, nodes: []}
MATCH (graph:SuchlikeGraph {name: $graph})-[:HAS_SOURCE]->(source)
WITH graph, collect(source.load) AS live
CALL () {
  UNWIND [0, 1] AS side
  // A program that knows the two nodes gives the key and id of each instead of names.
  WITH side, coalesce($nodes[side][0], [$from, $to][side]) AS name
  MATCH (entity:SuchlikeEntity {graph: $graph})
  WHERE entity.key IN [name,
    replace(replace(toLower(trim(replace(normalize(name), "_", " "))), "ß", "ss"), "ς", "σ")]
    AND entity.id = coalesce($nodes[side][1], entity.id)
  WITH side, entity ORDER BY entity.name = name DESC, COUNT { (entity)--() } DESC
  RETURN collect(CASE side WHEN 0 THEN entity END)[0] AS a,
         collect(CASE side WHEN 1 THEN entity END)[0] AS b
}
// What is joined to a large part of the graph explains nothing. Neo4j knows each node's degree,
// but until the graph is settled after a load that includes relationships that are not live.
WITH live, a, b, graph.unswept = [] AS settled,
     CASE WHEN graph.entities > 1000 THEN 500 ELSE 20 + graph.entities / 2 END AS hub
WHERE a <> b
CALL (live, a, b) {
  MATCH path = (a)-[edge:MENTIONS|FACT|IS_A]-(b)
  WHERE edge.load IN live
  RETURN collect(path) AS direct
}
CALL (live, settled, a, b) {
  MATCH (a)-[first:MENTIONS|FACT|IS_A]-(middle)-[second:MENTIONS|FACT|IS_A]-(b)
  USING JOIN ON middle
  WHERE middle <> a AND middle <> b AND (settled OR first.load IN live AND second.load IN live)
  // Of very many ways, only the least connected are worth reading.
  WITH middle, first, second, CASE
    WHEN settled OR COUNT { (middle)--() } > 5000 THEN COUNT { (middle)-[:MENTIONS|FACT|IS_A]-() }
    ELSE COUNT { (middle)-[step:MENTIONS|FACT|IS_A]-() WHERE step.load IN live } END AS degree
  ORDER BY degree, middle.id LIMIT 200
  WHERE first.load IN live AND second.load IN live
    AND NOT (first:IS_A AND second:IS_A AND startNode(first) = middle AND startNode(second) = middle)
  WITH middle, first, second, degree
  ORDER BY log(1 + coalesce(first.count, 9)) * log(1 + coalesce(second.count, 9)) / log(2 + degree)
           DESC, middle.id
  LIMIT 6 * $limit
  MATCH path = (a)-[first]-(middle)-[second]-(b)
  RETURN collect(path) AS short, count(DISTINCT middle) AS middles
}
// Three steps, where shorter paths are few: between the least connected neighbours of each.
CALL (live, settled, a, b, middles) {
  UNWIND CASE WHEN middles < $limit THEN [a, b] ELSE [] END AS end
  CALL (live, settled, a, b, end) {
    MATCH (end)-[edge:MENTIONS|FACT|IS_A]-(near)
    WHERE edge.load IN live AND near <> a AND near <> b
    WITH near, edge LIMIT 300
    WITH near, collect(edge) AS edges
    WITH near, edges, CASE
      WHEN settled OR COUNT { (near)--() } > 5000 THEN COUNT { (near)-[:MENTIONS|FACT|IS_A]-() }
      ELSE COUNT { (near)-[step:MENTIONS|FACT|IS_A]-() WHERE step.load IN live } END AS degree
    WHERE 1 < degree < 1000
    WITH near, edges, degree ORDER BY degree, near.id LIMIT 20
    RETURN collect({node: near, edges: edges, degree: degree}) AS nearest
  }
  WITH collect(nearest) AS sides
  WITH sides, [near IN sides[1] | near.node] AS rights
  UNWIND sides[0] AS near
  WITH sides, rights, near, near.node AS left
  MATCH (left)-[second:MENTIONS|FACT|IS_A]-(right)
  WHERE right IN rights AND right <> left
  WITH near, left, second, right, [far IN sides[1] WHERE far.node = right][0] AS far
  WHERE second.load IN live
  WITH near, left, second, right, far
  ORDER BY near.degree * far.degree, left.id, right.id LIMIT 3 * $limit
  UNWIND near.edges AS first
  UNWIND far.edges AS third
  MATCH path = (a)-[first]-(left)-[second]-(right)-[third]-(b)
  RETURN collect(path) AS long
}
UNWIND direct + short + long AS path
// A step is stronger when it is frequent, linked or a stated fact.
WITH live, settled, hub, path, reduce(score = 1.0, edge IN relationships(path) | score * (1 - 1 /
       (1 + log(1 + coalesce(edge.count, 9)) * CASE edge.linked WHEN false THEN 1 ELSE 2 END))
     ) AS strength
ORDER BY strength DESC, [edge IN relationships(path) | [startNode(edge).id, edge.predicate]]
WITH live, settled, hub, nodes(path)[1..-1] AS between,
     collect(path)[0] AS path, max(strength) AS strength
WITH hub, path, between, strength, [node IN between | CASE
       WHEN settled OR COUNT { (node)--() } > 5000 THEN COUNT { (node)-[:MENTIONS|FACT|IS_A]-() }
       ELSE COUNT { (node)-[edge:MENTIONS|FACT|IS_A]-() WHERE edge.load IN live } END] AS degrees
WHERE all(degree IN degrees WHERE degree <= hub)
WITH path, between, reduce(score = strength, degree IN degrees | score / log(2 + degree)) AS score
RETURN path, score
ORDER BY score DESC, [node IN between | node.key]
LIMIT $limit
