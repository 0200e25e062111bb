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
// What is joined to a large part of the graph explains nothing.
WITH live, a, b,
     CASE WHEN graph.entities > 1000 THEN 500 ELSE 20 + graph.entities / 2 END AS hub
WHERE a <> b
CALL (live, a, b) {
  MATCH path = (a)-[edge:MENTIONS|FACT|IS_A]-(b)
  WHERE edge.load IN live
  RETURN collect(path) AS direct
}
CALL (live, a, b) {
  MATCH (a)-[first:MENTIONS|FACT|IS_A]-(middle)-[second:MENTIONS|FACT|IS_A]-(b)
  USING JOIN ON middle
  WHERE middle <> a AND middle <> b
    AND NOT (type(first) = "IS_A" AND type(second) = "IS_A"
             AND startNode(first) = middle AND startNode(second) = middle)
  WITH middle, first, second LIMIT 20000
  WITH middle, first, second WHERE first.load IN live AND second.load IN live
  WITH middle, max(log(1 + coalesce(first.count, 9)) * log(1 + coalesce(second.count, 9))) AS pull
  WITH middle ORDER BY pull / log(2 + COUNT { (middle)--() }) DESC, middle.key LIMIT 3 * $limit
  MATCH path = (a)-[first:MENTIONS|FACT|IS_A]-(middle)-[second:MENTIONS|FACT|IS_A]-(b)
  WHERE first.load IN live AND second.load IN live
  RETURN collect(path) AS short, count(DISTINCT middle) AS middles
}
// Three steps, where shorter paths are few: between the least connected neighbours of each.
CALL (live, a, b, hub, middles) {
  UNWIND CASE WHEN middles < $limit THEN [a, b] ELSE [] END AS end
  CALL (live, a, b, hub, end) {
    MATCH (end)-[edge:MENTIONS|FACT|IS_A]-(near)
    WHERE edge.load IN live AND near <> a AND near <> b
    WITH DISTINCT near LIMIT 500
    WITH near, COUNT { (near)--() } AS degree WHERE 1 < degree <= 2 * hub
    WITH near ORDER BY degree, near.key LIMIT 25
    RETURN collect(near) AS nearest
  }
  WITH collect(nearest) AS sides
  UNWIND sides[0] AS left
  MATCH (left)-[:MENTIONS|FACT|IS_A]-(right)
  WHERE right IN sides[1] AND right <> left
  WITH DISTINCT left, right
  ORDER BY COUNT { (left)--() } * COUNT { (right)--() }, left.key, right.key LIMIT 2 * $limit
  MATCH path = (a)-[:MENTIONS|FACT|IS_A]-(left)-[:MENTIONS|FACT|IS_A]-(right)
               -[:MENTIONS|FACT|IS_A]-(b)
  WHERE all(edge IN relationships(path) WHERE edge.load IN live)
  RETURN collect(path) AS long
}
UNWIND direct + short + long AS path
// A step is stronger when it is frequent, linked or a stated fact.
WITH live, hub, path, reduce(score = 1.0, edge IN relationships(path) | score * (1 - 1 /
       (1 + log(1 + coalesce(edge.count, 9)) * CASE edge.linked WHEN false THEN 1 ELSE 2 END))
     ) AS strength
ORDER BY strength DESC, [edge IN relationships(path) | [startNode(edge).key, edge.predicate]]
WITH live, hub, nodes(path)[1..-1] AS between, collect(path)[0] AS path, max(strength) AS strength
WITH hub, path, between, strength, [node IN between | COUNT {
       MATCH (node)-[edge:MENTIONS|FACT|IS_A]-() WITH edge LIMIT 1500
       WITH edge WHERE edge.load IN live RETURN edge }] AS degrees
WHERE all(degree IN degrees WHERE degree <= hub)
WITH path, between, reduce(score = strength, degree IN degrees | score / log(2 + degree)) AS score
RETURN path, score
ORDER BY score DESC, [node IN between | node.key]
LIMIT $limit
