// The relationships, other than those in its ledger, that one load wrote from some entities.
// :param {graph: "default", load: 123, keys: ["brazil"], ids: [7]}
MATCH (entity:SuchlikeEntity)
USING INDEX entity:SuchlikeEntity(key)
WHERE entity.key IN $keys AND entity.graph = $graph AND entity.id IN $ids
WITH entity
MATCH (entity)-[edge:RELATED|MENTIONS|FACT]->(other:SuchlikeEntity)
WHERE edge.load = $load
RETURN collect([type(edge), entity.id, other.id, coalesce(edge.weight, 0.0),
                coalesce(edge.predicate, edge.sentence, ""), coalesce(edge.linked, false)]) AS edges
