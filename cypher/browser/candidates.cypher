// Entities that share concepts with some examples, and the concepts that count most.
// :param {graph: "demo", names: ["China", "India"], limit: 10}
MATCH (graph:SuchlikeGraph {name: $graph})-[:HAS_SOURCE]->(source)
WITH collect(source.load) AS live, graph.unswept = [] AS settled,
     $names + [name IN $names |
       replace(replace(toLower(trim(replace(normalize(name), "_", " "))), "ß", "ss"), "ς", "σ")] AS keys
MATCH (example:SuchlikeEntity {graph: $graph})-[isa:IS_A]->(concept)
WHERE example.key IN keys AND isa.load IN live
WITH live, settled, keys, concept, example, sum(isa.count) AS count
// A concept weighs more when it has more of the examples, and fewer other members.
WITH live, settled, keys, concept, count(example) AS examples, sum(log(1 + count)) AS support
WITH live, keys, concept, examples, support, CASE
       WHEN settled THEN COUNT { (concept)<-[:IS_A]-() }
       ELSE COUNT { (concept)<-[isa:IS_A]-() WHERE isa.load IN live } END AS members
WHERE members > examples
WITH live, keys, concept, examples ^ 2 * support / members ^ 0.75 AS weight
ORDER BY weight DESC, concept.key LIMIT 50
MATCH (concept)<-[isa:IS_A]-(candidate)
WHERE isa.load IN live AND NOT candidate.key IN keys
WITH candidate, concept, weight, sum(isa.count) AS count
WITH candidate, concept, weight * log(1 + count) AS term
ORDER BY term DESC
WITH candidate, sum(term) AS score, collect(concept) AS concepts
ORDER BY score DESC, candidate.key LIMIT $limit
RETURN candidate.name AS name, score, [concept IN concepts[..5] | concept.name] AS concepts
