// The relationships that leave these nodes, less those that `related --all --write` made.
// A relationship's quantity is the first of the properties $quantities that it has.
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
MATCH (node)-[link]->()
WITH id, type(link) AS type, keys(link) AS keys, collect(link) AS links
WHERE NOT "suchlike" IN keys
WITH id, type, keys, links, [key IN $quantities WHERE key IN keys][0] AS quantity
RETURN collect({
  id: id, type: type, keys: keys, others: [link IN links | elementId(endNode(link))],
  quantities: CASE WHEN quantity IS NOT NULL THEN [link IN links | link[quantity]] END
}) AS rows
