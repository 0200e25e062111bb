// Note that nothing is left of some owners of blocks.
MATCH (graph:SuchlikeGraph {name: $graph})
SET graph.unswept = [owner IN graph.unswept WHERE NOT owner IN $owners]
