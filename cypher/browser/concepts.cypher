// The concepts of some entities: those of most of them first, then the most frequent.
// :param {graph: "demo", names: ["China", "India"], limit: 10}
MATCH (graph:SuchlikeGraph {name: $graph})-[:HAS_SOURCE]->(source)
WITH graph, collect(source.load) AS live
UNWIND $names AS name
CALL (graph, live, name) {
  // The graph's folds turn a name into its key. Of namesakes, the one spelled so is meant.
  MATCH (named:SuchlikeEntity {graph: $graph})-[:MERGED_INTO*0..1]->(entity)
  WHERE named.key IN [name, trim(normalize(reduce(key = toLower(normalize(name)),
          fold IN coalesce(graph.folds, []) | replace(key, split(fold, "|")[0], split(fold, "|")[1]))))]
    AND EXISTS { (entity)-[isa:IS_A]->() WHERE isa.load IN live }
  RETURN entity ORDER BY named.name = name DESC, COUNT { (entity)--() } DESC, entity.id LIMIT 1
}
WITH DISTINCT live, entity
MATCH (entity)-[isa:IS_A]->(concept)
WHERE isa.load IN live
WITH concept, count(DISTINCT entity) AS examples, sum(isa.count) AS count
RETURN concept.name AS name, examples, count
ORDER BY examples DESC, count DESC, name
LIMIT $limit
