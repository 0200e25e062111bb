// The relationships that one load wrote from some entities.
// :param {graph: "default", load: 123, keys: ["brazil"], ids: [7]}
UNWIND range(0, size($ids) - 1) AS i
MATCH (entity:SuchlikeEntity {key: $keys[i], graph: $graph, id: $ids[i]})
MATCH (entity)-[edge:IS_A|RELATED|MENTIONS|FACT]->(other:SuchlikeEntity)
WHERE edge.load = $load
WITH entity.id AS entity, other.id AS other, edge ORDER BY entity, other
RETURN collect([type(edge), entity, other, properties(edge)]) AS edges
