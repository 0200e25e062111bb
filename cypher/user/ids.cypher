// The user's own nodes: those with one of some labels, or all of them.
// :param {labels: ["Movie"]}
MATCH (node)
WHERE none(label IN labels(node) WHERE label STARTS WITH "Suchlike")
  AND ($labels = [] OR any(label IN labels(node) WHERE label IN $labels))
RETURN elementId(node) AS id
