// Entities that share concepts with some examples, and the concepts that count most: the first
// step of the default model, as `retrieve` in service/evidence/retrieval.py takes it.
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

// Each example votes for its concepts. Sources that state one edge add up their counts.
UNWIND given AS example
MATCH (example)-[isa:IS_A]->(concept)
WHERE isa.load IN live
WITH live, given, example, concept, log(1 + sum(isa.count)) AS strength
WITH live, given, example, collect({concept: concept, strength: strength}) AS edges,
     sum(strength) AS total
UNWIND edges AS edge
WITH live, given, edge.concept AS concept, count(*) AS coverage,
     sum(edge.strength / sqrt(total)) AS votes

// A concept weighs more when it has more of the examples, and fewer members.
WITH live, given, concept, coverage, votes,
     COUNT { MATCH (concept)<-[isa:IS_A]-(member) WHERE isa.load IN live RETURN DISTINCT member }
     AS members
WHERE members > coverage
WITH live, given, concept, members - coverage AS others,
     coverage ^ 2 * votes / members ^ 0.7 AS weight
ORDER BY round(log(weight), 10) DESC, concept.key

// The best are read: up to 50 concepts and 3,000 members, and concepts of any size until there are
// 300 members.
WITH live, given, collect({concept: concept, others: others, weight: weight}) AS ranked
UNWIND range(0, size(ranked[..50]) - 1) AS place
WITH live, given, ranked[place] AS next,
     reduce(members = 0, earlier IN ranked[..place] | members + earlier.others) AS before
WHERE before < 300 OR before + next.others <= 3000
WITH live, given, next.concept AS concept, next.weight AS weight

MATCH (concept)<-[isa:IS_A]-(candidate)
WHERE isa.load IN live AND NOT candidate IN given
WITH candidate, concept, weight, sum(isa.count) AS count
WITH candidate, concept, weight * log(1 + count) AS term
ORDER BY round(log(term), 10) DESC, concept.key
WITH candidate, sum(term) AS score, collect(concept) AS concepts
ORDER BY round(log(score), 10) DESC, candidate.key LIMIT $limit
RETURN candidate.name AS name, score, [concept IN concepts[..5] | concept.name] AS concepts
