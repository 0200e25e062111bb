// The load that holds a graph, and how long ago it last showed that it is alive.
// :param {graph: "default"}
MATCH (graph:SuchlikeGraph {name: $graph})
RETURN graph.format AS format, graph.holder AS holder, graph.process AS process,
       timestamp() - graph.heartbeat AS silence, graph.unswept AS unswept
