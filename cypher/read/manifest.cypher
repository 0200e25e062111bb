// What a graph's present version is made of, unless that version is the one known.
// :param {graph: "default", known: 0}
MATCH (graph:SuchlikeGraph {name: $graph})
RETURN graph.format AS format, graph.stamp AS stamp,
       CASE WHEN graph.stamp <> $known THEN graph.manifest END AS manifest,
       EXISTS { (graph)-[:HAS_SOURCE]->(:SuchlikeSource) } AS has_sources
