// The best paths between two entities, over mentions, facts and concepts, avoiding hubs.
// :param {graph: "demo", from: "Brad Pitt", to: "Backstreet Boys", limit: 5, nodes: []}
MATCH (graph:SuchlikeGraph {name: $graph})-[:HAS_SOURCE]->(source)
WITH graph, collect(source.load) AS live
CALL (graph) {
  UNWIND [0, 1] AS side
  // A program that knows the two nodes gives the key and id of each instead of names.
  WITH side, coalesce($nodes[side][0], [$from, $to][side]) AS name
  // The graph's folds turn a name into its key. Of namesakes, the one spelled so is meant.
  MATCH (named:SuchlikeEntity {graph: $graph})-[:MERGED_INTO*0..1]->(entity)
  WHERE named.key IN CASE WHEN size($nodes) > 0 THEN [name] ELSE
        [name, trim(normalize(reduce(key = toLower(normalize(name)),
          fold IN coalesce(graph.folds, []) | replace(key, split(fold, "|")[0], split(fold, "|")[1]))))] END
    AND named.id = coalesce($nodes[side][1], named.id) AND NOT EXISTS { (entity)-[:MERGED_INTO]->() }
  WITH side, entity ORDER BY named.name = name DESC, COUNT { (entity)--() } DESC, entity.id
  RETURN collect(CASE side WHEN 0 THEN entity END)[0] AS a,
         collect(CASE side WHEN 1 THEN entity END)[0] AS b
}
WITH live, a, b, graph.unswept = [] AS settled,
     // What is joined to a large part of the graph explains nothing.
     CASE WHEN graph.entities > 1000 THEN 500 ELSE 20 + graph.entities / 2 END AS hubDegree,
     5000 AS certainHubDegree,  // past this, it is not worth counting only the live relationships
     200 AS mostMiddles,        // of two-step paths, the least connected
     20 AS mostNeighbours,      // of each end, the least connected, for three-step paths
     9 AS countOfAFact          // a stated fact is as strong as this many mentions
WHERE a <> b
// One step.
CALL (live, a, b) {
  MATCH path = (a)-[edge:MENTIONS|FACT|IS_A]-(b)
  WHERE edge.load IN live
  RETURN collect(path) AS direct
}
// The nodes that may lie between: those joined to both ends, or else each end's neighbours.
CALL (live, a, b) {
  MATCH (a)-[first:MENTIONS|FACT|IS_A]-(middle)-[second:MENTIONS|FACT|IS_A]-(b)
  USING JOIN ON middle
  WHERE middle <> a AND middle <> b AND first.load IN live AND second.load IN live
    // Two concepts of one thing are not thereby related.
    AND NOT (first:IS_A AND second:IS_A AND startNode(first) = middle AND startNode(second) = middle)
  WITH middle, collect([first, second]) AS ways
  RETURN collect({node: middle, side: "both", ways: ways}) AS middles
}
CALL (live, a, b, middles) {
  UNWIND CASE WHEN size(middles) < $limit THEN [a, b] ELSE [] END AS end
  CALL (live, a, b, end) {
    MATCH (end)-[edge:MENTIONS|FACT|IS_A]-(near)
    WHERE edge.load IN live AND near <> a AND near <> b
    RETURN near, edge LIMIT 300  // enough to choose from, even where the end is a hub
  }
  WITH end, near, collect(edge) AS ways
  RETURN collect({node: near, side: CASE end WHEN a THEN "a" ELSE "b" END, ways: ways}) AS neighbours
}
// Neo4j knows each node's degree, but until a load is swept that includes what is not live.
CALL (live, settled, middles, neighbours, hubDegree, certainHubDegree) {
  UNWIND middles + neighbours AS between
  WITH between, between.node AS node
  WITH between, node, CASE
    WHEN settled OR COUNT { (node)--() } > certainHubDegree THEN COUNT { (node)-[:MENTIONS|FACT|IS_A]-() }
    ELSE COUNT { (node)-[edge:MENTIONS|FACT|IS_A]-() WHERE edge.load IN live } END AS degree
  WHERE 1 < degree <= hubDegree
  WITH between, node, degree ORDER BY degree, node.key, node.id
  RETURN collect(between {.*, degree: degree}) AS passable
}
// Two steps.
CALL (a, b, passable, mostMiddles, countOfAFact) {
  UNWIND [it IN passable WHERE it.side = "both"][..mostMiddles] AS between
  UNWIND between.ways AS way
  WITH between.node AS middle, between.degree AS degree, way[0] AS first, way[1] AS second
  ORDER BY log(1 + coalesce(first.count, countOfAFact)) * log(1 + coalesce(second.count, countOfAFact))
           / log(2 + degree) DESC, middle.key
  LIMIT 6 * $limit  // several may pass through one node
  MATCH path = (a)-[first]-(middle)-[second]-(b)
  RETURN collect({path: path, degrees: [degree]}) AS short
}
// Three steps.
CALL (live, a, b, passable, mostNeighbours) {
  WITH [it IN passable WHERE it.side = "a"][..mostNeighbours] AS nears,
       [it IN passable WHERE it.side = "b"][..mostNeighbours] AS fars
  WITH nears, fars, [far IN fars | far.node] AS rights
  UNWIND nears AS near
  WITH fars, rights, near, near.node AS left
  MATCH (left)-[second:MENTIONS|FACT|IS_A]-(right)
  WHERE right IN rights AND right <> left
  WITH near, left, second, right, [far IN fars WHERE far.node = right][0] AS far
  WHERE second.load IN live
  WITH near, left, second, right, far
  ORDER BY near.degree * far.degree, left.key, right.key LIMIT 3 * $limit  // as above
  UNWIND near.ways AS first
  UNWIND far.ways AS third
  MATCH path = (a)-[first]-(left)-[second]-(right)-[third]-(b)
  RETURN collect({path: path, degrees: [near.degree, far.degree]}) AS long
}
WITH direct, short, long, countOfAFact,
     COUNT { UNWIND direct AS path WITH DISTINCT relationships(path)[0].predicate AS predicate
             WHERE predicate IS NOT NULL RETURN predicate } > 1 AS haveSeveralFacts
UNWIND [path IN direct | {path: path, degrees: []}] + short + long AS found
// A step is stronger when it is frequent, linked or a stated fact.
WITH found.path AS path, found.degrees AS degrees,
     CASE WHEN haveSeveralFacts AND length(found.path) = 1
          THEN relationships(found.path)[0].predicate END AS fact,
     reduce(strength = 1.0, edge IN relationships(found.path) | strength * (1 - 1 /
       (1 + log(1 + coalesce(edge.count, countOfAFact)) * CASE edge.linked WHEN false THEN 1 ELSE 2 END))
     ) AS strength
ORDER BY strength DESC, [edge IN relationships(path) | [startNode(edge).key, edge.predicate]]
// Of the paths through the same nodes, only the strongest is given, but each direct fact is.
WITH nodes(path)[1..-1] AS between, degrees, fact, collect(path)[0] AS path, max(strength) AS strength
WITH path, between, fact, reduce(score = strength, degree IN degrees | score / log(2 + degree)) AS score
RETURN path, score
ORDER BY score DESC, [node IN between | node.key], fact
LIMIT $limit
