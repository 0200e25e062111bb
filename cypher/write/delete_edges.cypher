// Delete the relationships that a load wrote from some entities.
MATCH (entity:SuchlikeEntity)
USING INDEX entity:SuchlikeEntity(key)
WHERE entity.key IN $keys AND entity.graph = $graph AND entity.id IN $ids
WITH entity
// Copies of its relationships start at the entity that it was merged into.
MATCH (entity)-[:MERGED_INTO*0..1]->(start)
WITH DISTINCT start
MATCH (start)-[edge:IS_A|RELATED|MENTIONS|FACT|HAS_TYPE|STRUCK_OUT]->()
WHERE edge.load = $load
DELETE edge
