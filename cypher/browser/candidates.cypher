// Entities that share concepts with some examples, and the concepts that count most.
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
WITH live, collect(DISTINCT entity) AS given
UNWIND given AS example
MATCH (example)-[isa:IS_A]->(concept)
WHERE isa.load IN live
WITH live, given, concept, example, sum(isa.count) AS count
// A concept weighs more when it has more of the examples, and fewer other members.
WITH live, given, concept, count(example) AS examples, sum(log(1 + count)) AS support
WITH live, given, concept, examples, support,
     COUNT { (concept)<-[isa:IS_A]-() WHERE isa.load IN live } AS members
WHERE members > examples
WITH live, given, concept, examples ^ 2 * support / members ^ 0.75 AS weight
ORDER BY weight DESC, concept.key LIMIT 50
MATCH (concept)<-[isa:IS_A]-(candidate)
WHERE isa.load IN live AND NOT candidate IN given
WITH candidate, concept, weight, sum(isa.count) AS count
WITH candidate, concept, weight * log(1 + count) AS term
ORDER BY term DESC
WITH candidate, sum(term) AS score, collect(concept) AS concepts
ORDER BY score DESC, candidate.key LIMIT $limit
RETURN candidate.name AS name, score, [concept IN concepts[..5] | concept.name] AS concepts
