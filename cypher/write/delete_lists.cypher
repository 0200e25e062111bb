// Delete saved lists. One that somebody links to stays as a node that is no list.
MATCH (list:SuchlikeList {graph: $graph}) WHERE list.key IN $keys
REMOVE list:SuchlikeList
WITH list WHERE NOT EXISTS { (list)--() }
DELETE list
