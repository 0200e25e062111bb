// Make an edited version live. There is no row if the graph has moved on, or a load is not done.
MATCH (graph:SuchlikeGraph {name: $graph})
SET graph.name = graph.name
WITH graph WHERE graph.stamp = $follows AND graph.holder IS NULL AND graph.unswept = []
SET graph += $properties
FOREACH (properties IN $made | CREATE (edit:SuchlikeEdit {graph: $graph}) SET edit += properties)
FOREACH (entity IN $entities |
  CREATE (:SuchlikeEntity {graph: $graph, id: entity[0], key: entity[1], name: entity[2]}))
FOREACH (block IN $blocks | CREATE (:SuchlikeBlock {key: block[0], data: block[1]}))
WITH graph
CALL () {
  MATCH (block:SuchlikeBlock) WHERE block.key IN $old_blocks
  REMOVE block.key, block.data
  WITH block WHERE NOT EXISTS { (block)--() }
  DELETE block
}
RETURN graph.version AS version
