// Note an owner of blocks before any is written, so that a sweep finds them if the load dies.
MATCH (graph:SuchlikeGraph {name: $graph})
SET graph.name = graph.name
SET graph.unswept = graph.unswept + $owner
