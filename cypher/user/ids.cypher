// All of the user's own nodes.
MATCH (node)
WHERE none(label IN labels(node) WHERE label STARTS WITH "Suchlike")
RETURN elementId(node) AS id
