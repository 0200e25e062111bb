// The relationships that leave some nodes and, if asked for, those that reach them.
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
CALL {
  WITH node MATCH (node)-[link]->() RETURN link
  UNION ALL
  WITH node WITH node WHERE $incoming MATCH (node)<-[link]-() RETURN link
}
RETURN elementId(startNode(link)) AS start, type(link) AS type, size(keys(link)) > 0 AS described,
       collect(elementId(endNode(link))) AS ends
