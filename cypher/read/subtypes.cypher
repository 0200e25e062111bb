// The relationships between a graph's types, in the shape of those of `entity_page`.
// :param {graph: "default"}
MATCH (type:SuchlikeType {graph: $graph})-[edge:SUBTYPE_OF]->(parent:SuchlikeType {graph: $graph})
WHERE type.id IS NOT NULL AND parent.id IS NOT NULL
RETURN collect(["SUBTYPE_OF", coalesce(toIntegerOrNull(edge.load), -1), type.id, parent.id, 1.0, "",
                false, false, false]) AS edges
