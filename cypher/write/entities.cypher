// Create entities, and give their element ids.
UNWIND range(0, size($ids) - 1) AS i
CREATE (entity:SuchlikeEntity {graph: $graph, id: $ids[i], key: $keys[i], name: $names[i]})
RETURN collect(entity.id) AS ids, collect(elementId(entity)) AS nodes
