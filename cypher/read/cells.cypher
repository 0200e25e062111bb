// The facts that some entities are the subject of, as a predicate and the id of an object each.
// :param {graph: "default", live: [123], entities: [["brazil", 7]], limit: 10}
UNWIND $entities AS wanted
MATCH (entity:SuchlikeEntity {key: wanted[0], graph: $graph, id: wanted[1]})
CALL (entity) {
  MATCH (entity)-[fact:FACT]->(other:SuchlikeEntity)
  WHERE fact.load IN $live
  RETURN DISTINCT fact.predicate AS predicate, other.key AS key, other.id AS id
  ORDER BY predicate, key, id LIMIT $limit
}
RETURN collect([entity.id, predicate, id]) AS facts
