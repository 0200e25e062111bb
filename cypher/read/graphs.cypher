// Every graph that has a source or an edit.
MATCH (graph:SuchlikeGraph)-[:HAS_SOURCE]->(source:SuchlikeSource)
WITH graph, source ORDER BY source.name
RETURN graph.name AS name, graph.version AS version, graph.entities AS entities,
       collect(CASE WHEN source.kind <> "edits" THEN source.name END) AS sources
ORDER BY name
