// Delete entities that no source has. One that somebody else links to stays, marked as stranded.
UNWIND range(0, size($ids) - 1) AS i
MATCH (entity:SuchlikeEntity {key: $keys[i], graph: $graph, id: $ids[i]})
WITH entity, EXISTS { (entity)--() } AS linked
FOREACH (_ IN CASE WHEN linked THEN [1] ELSE [] END | SET entity:SuchlikeStranded)
WITH entity WHERE NOT linked
DELETE entity
