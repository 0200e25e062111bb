// The entities that were made by hand, and so lack an id or a key.
// :param {graph: "default"}
MATCH (entity:SuchlikeEntity {graph: $graph})
WHERE (entity.id IS NULL OR entity.key IS NULL) AND entity.name IS :: STRING NOT NULL
RETURN elementId(entity) AS node, entity.id AS id, entity.name AS name ORDER BY name
