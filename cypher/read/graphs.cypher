// Every graph that has a source.
MATCH (graph:SuchlikeGraph)-[:HAS_SOURCE]->(source:SuchlikeSource)
WITH graph, source.name AS source ORDER BY source
RETURN graph.name AS name, graph.version AS version, graph.entities AS entities,
       collect(source) AS sources
ORDER BY name
