// The relationships that reach these nodes from nodes with none of the $labels, less those that
// `related --all --write` made. Such a neighbour is only an attribute, so no quantity is read.
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
MATCH (node)<-[link]-(other)
WHERE link.suchlike IS NULL AND none(label IN labels(other) WHERE label IN $labels)
WITH id, type(link) AS type, keys(link) AS keys, collect(elementId(other)) AS others
RETURN collect({id: id, type: type, keys: keys, others: others}) AS rows
