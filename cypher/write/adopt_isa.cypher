// Stamp the isA edges that were made by hand from some entities as a load's own.
MATCH (entity:SuchlikeEntity)
USING INDEX entity:SuchlikeEntity(key)
WHERE entity.key IN $keys AND entity.graph = $graph AND entity.id IN $ids
MATCH (entity)-[isa:IS_A]->(concept:SuchlikeEntity {graph: $graph})
WHERE isa.load IS NULL AND concept.id IS NOT NULL
SET isa.load = $load, isa.count = coalesce(toFloatOrNull(isa.count), 1)
