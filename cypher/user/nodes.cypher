// The labels and properties of the nodes with these element ids, unless suchlike keeps them.
UNWIND $ids AS id
MATCH (node)
WHERE elementId(node) = id AND none(label IN labels(node) WHERE label STARTS WITH "Suchlike")
RETURN collect({id: id, labels: labels(node), properties: properties(node)}) AS rows
