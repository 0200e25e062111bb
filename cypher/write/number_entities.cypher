// Give ids and keys to entities that were made by hand.
UNWIND range(0, size($nodes) - 1) AS i
MATCH (entity:SuchlikeEntity) WHERE elementId(entity) = $nodes[i]
SET entity.id = $ids[i], entity.key = $keys[i]
