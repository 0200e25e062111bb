// Make a new version live: its sources are $sources. There is no row if the load was revoked.
MATCH (graph:SuchlikeGraph {name: $graph})
SET graph.name = graph.name
WITH graph WHERE graph.holder = $load
SET graph.version = $version, graph.format = $format, graph.build = $build,
    graph.layout = $layout, graph.entities = $entities, graph.sources = size($sources),
    graph.unswept = $unswept
FOREACH (properties IN $sources |
  MERGE (graph)-[:HAS_SOURCE]->(source:SuchlikeSource {name: properties.name})
  SET source += properties, source.build = $build)
WITH graph
CALL (graph) {
  MATCH (graph)-[has:HAS_SOURCE]->(source:SuchlikeSource)
  WHERE NOT source.name IN [properties IN $sources | properties.name]
  DELETE has
  WITH source WHERE NOT EXISTS { (source)--() }
  DELETE source
}
RETURN graph.version AS version
