// Delete the relationships that a load wrote from some entities.
UNWIND range(0, size($ids) - 1) AS i
MATCH (:SuchlikeEntity {key: $keys[i], graph: $graph, id: $ids[i]})
      -[edge:IS_A|RELATED|MENTIONS|FACT|HAS_TYPE]->()
WHERE edge.load = $load
DELETE edge
