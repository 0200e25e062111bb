// The concepts of some entities: those of most of them first, then the most frequent.
// :param {graph: "demo", names: ["China", "India"], limit: 10}
MATCH (:SuchlikeGraph {name: $graph})-[:HAS_SOURCE]->(source)
WITH collect(source.load) AS live,
     $names + [name IN $names |
       replace(replace(toLower(trim(replace(normalize(name), "_", " "))), "ß", "ss"), "ς", "σ")] AS keys
MATCH (entity:SuchlikeEntity {graph: $graph})-[isa:IS_A]->(concept)
WHERE entity.key IN keys AND isa.load IN live
WITH concept, count(DISTINCT entity) AS examples, sum(isa.count) AS count
RETURN concept.name AS name, examples, count
ORDER BY examples DESC, count DESC, name
LIMIT $limit
