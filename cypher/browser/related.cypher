// The entities that are stored as most related to one.
// :param {graph: "demo", entity: "Brad Pitt", limit: 10}
WITH $entity AS name
MATCH (entity:SuchlikeEntity {graph: $graph})
WHERE entity.key IN [name,
  replace(replace(toLower(trim(replace(normalize(name), "_", " "))), "ß", "ss"), "ς", "σ")]
  AND EXISTS { (entity)-[:RELATED]-() }
WITH entity ORDER BY entity.name = name DESC, COUNT { (entity)--() } DESC LIMIT 1
MATCH (:SuchlikeGraph {name: $graph})-[:HAS_SOURCE]->(source)
MATCH (entity)-[related:RELATED {load: source.load}]-(other)
// A corpus stores each entity's own best; a loaded pair is stored once, for both its ends.
WHERE startNode(related) = entity OR source.kind = "related"
WITH other, related.weight AS weight, source.name AS source ORDER BY weight DESC, source
WITH other, max(weight) AS score, collect(source)[0] AS source
RETURN other.name AS name, score, source
ORDER BY score DESC, other.key
LIMIT $limit
