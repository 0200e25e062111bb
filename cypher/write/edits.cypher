// Store new edits with the entities that they create, and replace the blocks of the edits' pack.
FOREACH (properties IN $made | CREATE (edit:SuchlikeEdit {graph: $graph}) SET edit += properties)
FOREACH (entity IN $entities |
  CREATE (:SuchlikeEntity {graph: $graph, id: entity[0], key: entity[1], name: entity[2]}))
FOREACH (block IN $blocks | CREATE (:SuchlikeBlock {key: block[0], data: block[1]}))
WITH $old_blocks AS keys
MATCH (block:SuchlikeBlock) WHERE block.key IN keys
REMOVE block.key, block.data
WITH block WHERE NOT EXISTS { (block)--() }
DELETE block
