// What identifies a graph's present version.
// :param {graph: "default"}
MATCH (graph:SuchlikeGraph {name: $graph})
RETURN graph.build AS build
