// A graph's entities in a range of keys, and the relationships that lead from them to its nodes.
// :param {graph: "default", after: "a", last: "b"}
MATCH (entity:SuchlikeEntity)
USING INDEX entity:SuchlikeEntity(key)
WHERE $after < entity.key <= $last AND entity.graph = $graph AND entity.id IS NOT NULL
WITH collect(entity) AS entities
CALL (entities) {
  UNWIND entities AS entity
  MATCH (entity)-[edge:IS_A|RELATED|MENTIONS|FACT|HAS_TYPE|STRUCK_OUT]->(end:SuchlikeEntity|SuchlikeType)
  WHERE end.graph = $graph AND end.id IS NOT NULL
  RETURN collect([
    coalesce(edge.type, type(edge)), coalesce(toIntegerOrNull(edge.load), -1), entity.id, end.id,
    coalesce(toFloatOrNull(coalesce(edge.count, edge.weight)), 1.0),
    coalesce(toStringOrNull(coalesce(edge.predicate, edge.sentence)), ""),
    coalesce(edge.linked = true, false), edge:STRUCK_OUT, edge.copy_of IS NOT NULL]) AS edges
}
RETURN [entity IN entities | [entity.id, entity.key, coalesce(toStringOrNull(entity.name), ""),
                              entity:SuchlikeStranded]] AS entities, edges
