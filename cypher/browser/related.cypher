// The entities that are stored as most related to one.
// :param {graph: "demo", entity: "Brad Pitt", limit: 10}
MATCH (graph:SuchlikeGraph {name: $graph})
WITH graph, $entity AS name
// The graph's folds turn a name into its key. Of namesakes, the one spelled so is meant.
MATCH (named:SuchlikeEntity {graph: $graph})-[:MERGED_INTO*0..1]->(entity)
WHERE named.key IN [name, trim(normalize(reduce(key = toLower(normalize(name)),
          fold IN coalesce(graph.folds, []) | replace(key, split(fold, "|")[0], split(fold, "|")[1]))))]
  AND EXISTS { (entity)-[:RELATED]-() }
WITH graph, entity ORDER BY named.name = name DESC, COUNT { (entity)--() } DESC, entity.id LIMIT 1
MATCH (graph)-[:HAS_SOURCE]->(source)
MATCH (entity)-[related:RELATED {load: source.load}]-(other)
// A corpus stores each entity's own best; a loaded pair is stored once, for both its ends.
WHERE startNode(related) = entity OR source.kind = "related"
WITH other, related.weight AS weight, source.name AS source ORDER BY weight DESC, source
WITH other, max(weight) AS score, collect(source)[0] AS source
RETURN other.name AS name, score, source
ORDER BY score DESC, other.key
LIMIT $limit
