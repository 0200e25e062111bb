// Make an edited version live. There is no row if the graph has moved on, or a load is not done.
MATCH (graph:SuchlikeGraph {name: $graph})
SET graph.name = graph.name
WITH graph WHERE graph.stamp = $follows AND graph.holder IS NULL AND graph.unswept = []
SET graph += $properties
RETURN graph.version AS version
