// Make a load's version live. There is no row if the load was revoked.
MATCH (graph:SuchlikeGraph {name: $graph})
SET graph.name = graph.name
WITH graph WHERE graph.holder = $load
// An earlier format kept its version in these.
REMOVE graph.build, graph.layout, graph.sources
SET graph += $properties
RETURN graph.version AS version
