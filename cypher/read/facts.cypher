// The facts about some entities: all of them, or only those that join them to some others.
// :param {graph: "default", live: [123], entities: [["brazil", 7]], others: null, limit: 10}
UNWIND $entities AS wanted
MATCH (entity:SuchlikeEntity {key: wanted[0], graph: $graph, id: wanted[1]})
CALL (entity) {
  MATCH (entity)-[fact:FACT]->(other:SuchlikeEntity)
  WHERE ($others IS NULL OR other.id IN $others) AND fact.load IN $live
  RETURN true AS forward, fact, other
  UNION ALL
  // A country is the object of thousands, of which any few will do.
  MATCH (entity)<-[fact:FACT]-(other:SuchlikeEntity)
  WHERE ($others IS NULL OR other.id IN $others) AND fact.load IN $live
  RETURN false AS forward, fact, other LIMIT $limit
}
WITH DISTINCT entity.id AS entity, forward, fact.predicate AS predicate,
     other.key AS key, other.id AS id
ORDER BY forward DESC, predicate, key, id
LIMIT $limit
RETURN collect([entity, forward, predicate, id]) AS facts
