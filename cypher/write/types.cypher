// Find or create types, and give their element ids. A type has the id of the entity that names it.
UNWIND range(0, size($ids) - 1) AS i
MERGE (type:SuchlikeType {graph: $graph, id: $ids[i]})
SET type.name = $names[i]
RETURN collect(type.id) AS ids, collect(elementId(type)) AS nodes
