// Give entities that were renamed by hand the keys of their new names.
UNWIND range(0, size($ids) - 1) AS i
MATCH (entity:SuchlikeEntity {key: $old_keys[i], graph: $graph, id: $ids[i]})
USING INDEX entity:SuchlikeEntity(key)
SET entity.key = $keys[i]
