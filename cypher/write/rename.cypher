// Give entities the spelling that the live sources prefer.
UNWIND range(0, size($ids) - 1) AS i
MATCH (entity:SuchlikeEntity {key: $keys[i], graph: $graph, id: $ids[i]})
SET entity.name = $names[i]
REMOVE entity:SuchlikeStranded
