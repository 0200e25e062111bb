// Entities that no source has, kept because other people's relationships lead to them.
// :param {graph: "default"}
MATCH (entity:SuchlikeStranded {graph: $graph})
RETURN entity.id AS id, entity.key AS key, entity.name AS name
