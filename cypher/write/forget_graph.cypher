// Delete the node of a graph whose last edit was undone, unless somebody links to it.
MATCH (graph:SuchlikeGraph {name: $graph})
WHERE NOT EXISTS { (graph)--() }
DELETE graph
