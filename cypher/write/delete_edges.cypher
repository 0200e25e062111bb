// Delete the relationships that a load wrote from some entities.
MATCH (entity:SuchlikeEntity)
USING INDEX entity:SuchlikeEntity(key)
WHERE entity.key IN $keys AND entity.graph = $graph AND entity.id IN $ids
WITH entity
MATCH (entity)-[edge:IS_A|RELATED|MENTIONS|FACT|HAS_TYPE]->()
WHERE edge.load = $load
DELETE edge
