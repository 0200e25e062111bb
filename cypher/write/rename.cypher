// Give entities the spelling that the live sources prefer. $names maps ids to spellings.
MATCH (entity:SuchlikeEntity)
USING INDEX entity:SuchlikeEntity(key)
WHERE entity.key IN $keys AND entity.graph = $graph AND $names[toString(entity.id)] IS NOT NULL
SET entity.name = $names[toString(entity.id)]
REMOVE entity:SuchlikeStranded
