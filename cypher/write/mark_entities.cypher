// Mark some entities as hidden, as merged into another, or as neither.
UNWIND $fates AS fate
MATCH (entity:SuchlikeEntity {key: fate.entity[0], graph: $graph, id: fate.entity[1]})
USING INDEX entity:SuchlikeEntity(key)
REMOVE entity:SuchlikeHidden
FOREACH (_ IN CASE WHEN fate.hidden THEN [1] ELSE [] END | SET entity:SuchlikeHidden)
FOREACH (old IN [(entity)-[old:MERGED_INTO]->(:SuchlikeEntity) | old] | DELETE old)
WITH entity, fate WHERE fate.into IS NOT NULL
MATCH (whole:SuchlikeEntity {key: fate.into[0], graph: $graph, id: fate.into[1]})
USING INDEX whole:SuchlikeEntity(key)
CREATE (entity)-[:MERGED_INTO]->(whole)
