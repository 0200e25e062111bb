// Delete the relationships that a load wrote from some types.
UNWIND $ids AS id
MATCH (:SuchlikeType {graph: $graph, id: id})-[edge:SUBTYPE_OF]->()
WHERE edge.load = $load
DELETE edge
