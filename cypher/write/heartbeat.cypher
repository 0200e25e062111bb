// Show that a load is alive.
MATCH (graph:SuchlikeGraph {name: $graph})
SET graph.name = graph.name
WITH graph WHERE graph.holder = $load
SET graph.heartbeat = timestamp()
