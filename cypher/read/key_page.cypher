// The key with which a page of the entities of all graphs ends.
// :param {after: "", limit: 1000}
MATCH (entity:SuchlikeEntity)
USING INDEX entity:SuchlikeEntity(key)
WHERE entity.key > $after
WITH entity.key AS key ORDER BY key LIMIT $limit
RETURN max(key) AS last
