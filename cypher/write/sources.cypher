// Give a graph these sources and no others. They are for Cypher: Python reads the manifest.
MATCH (graph:SuchlikeGraph {name: $graph})
FOREACH (properties IN $sources |
  MERGE (graph)-[:HAS_SOURCE]->(source:SuchlikeSource {name: properties.name})
  SET source += properties
  REMOVE source.build, source.layout)
WITH graph
MATCH (graph)-[has:HAS_SOURCE]->(source:SuchlikeSource)
WHERE NOT source.name IN [properties IN $sources | properties.name]
DELETE has
WITH source WHERE NOT EXISTS { (source)--() }
DELETE source
