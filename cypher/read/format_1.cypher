// A graph in format 1, and its live sources, for their migration.
// :param {graph: "default"}
MATCH (graph:SuchlikeGraph {name: $graph, format: 1})
RETURN graph.version AS version, graph.build AS build,
       [(graph)-[:HAS_SOURCE]->(source:SuchlikeSource) |
        source {.name, .kind, .origin, .loaded, .load, .layout}] AS sources
