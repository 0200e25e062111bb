// The highest id of a graph's entities.
// :param {graph: "default"}
MATCH (entity:SuchlikeEntity {graph: $graph})
RETURN max(toIntegerOrNull(entity.id)) AS id
