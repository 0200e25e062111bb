// The element ids of some entities.
// :param {graph: "default", keys: ["brazil"], ids: [7]}
MATCH (entity:SuchlikeEntity)
USING INDEX entity:SuchlikeEntity(key)
WHERE entity.key IN $keys AND entity.graph = $graph AND entity.id IN $ids
RETURN collect(entity.id) AS ids, collect(elementId(entity)) AS nodes
