// The element ids of some entities, in order.
// :param {graph: "default", keys: ["brazil"], ids: [7]}
UNWIND range(0, size($ids) - 1) AS i
MATCH (entity:SuchlikeEntity {key: $keys[i], graph: $graph, id: $ids[i]})
RETURN collect(entity.id) AS ids, collect(elementId(entity)) AS nodes
