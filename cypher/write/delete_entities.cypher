// Delete entities that no source has. One that somebody else links to stays, marked as stranded.
MATCH (entity:SuchlikeEntity)
USING INDEX entity:SuchlikeEntity(key)
WHERE entity.key IN $keys AND entity.graph = $graph AND entity.id IN $ids
WITH entity, EXISTS { (entity)--() } AS linked
FOREACH (_ IN CASE WHEN linked THEN [1] ELSE [] END | SET entity:SuchlikeStranded)
WITH entity WHERE NOT linked
DELETE entity
