// Give some pairs of entities what the edits say: that they are kept apart,
// that they have lost the facts of some predicates, or that one is the other's concept.
UNWIND $pairs AS pair
MATCH (one:SuchlikeEntity {key: pair.one[0], graph: $graph, id: pair.one[1]})
USING INDEX one:SuchlikeEntity(key)
MATCH (other:SuchlikeEntity {key: pair.other[0], graph: $graph, id: pair.other[1]})
USING INDEX other:SuchlikeEntity(key)
WITH pair, one, other SKIP 0
FOREACH (old IN [(one)-[old:KEPT_APART|FACTS_REMOVED|IS_A]-(other)
                 WHERE NOT old:IS_A OR old.load = $edits AND old.copy_of IS NULL | old] | DELETE old)
FOREACH (_ IN CASE WHEN pair.apart THEN [1] ELSE [] END | CREATE (one)-[:KEPT_APART]->(other))
FOREACH (_ IN pair.predicates[..1] |
  CREATE (one)-[:FACTS_REMOVED {predicates: pair.predicates}]->(other))
FOREACH (_ IN CASE WHEN pair.forwards THEN [1] ELSE [] END |
  CREATE (one)-[:IS_A {count: 1, load: $edits}]->(other))
FOREACH (_ IN CASE WHEN pair.backwards THEN [1] ELSE [] END |
  CREATE (other)-[:IS_A {count: 1, load: $edits}]->(one))
