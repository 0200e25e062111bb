// Store saved lists, each in place of the one with its key.
UNWIND $lists AS properties
MERGE (list:SuchlikeList {graph: $graph, key: properties.key})
SET list += properties
