// A graph and its live sources.
// :param {graph: "default"}
MATCH (graph:SuchlikeGraph {name: $graph})
RETURN graph {.format, .version, .build, .layout, .sources} AS graph,
       [(graph)-[:HAS_SOURCE]->(source:SuchlikeSource) |
        source {.name, .kind, .origin, .loaded, .load, .layout, .build}] AS sources
