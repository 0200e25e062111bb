// A graph in an older format, for its migration. Format 1 had no manifest, and layouts instead.
// :param {graph: "default", format: 3}
MATCH (graph:SuchlikeGraph {name: $graph}) WHERE graph.format < $format
RETURN graph.format AS format, graph.manifest AS manifest,
       graph.version AS version, graph.build AS build,
       [(graph)-[:HAS_SOURCE]->(source:SuchlikeSource) |
        source {.name, .kind, .origin, .loaded, .load, .layout}] AS sources
