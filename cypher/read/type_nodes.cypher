// The element ids of some types.
// :param {graph: "default", ids: [7]}
UNWIND $ids AS id
MATCH (type:SuchlikeType {graph: $graph, id: id})
RETURN collect(type.id) AS ids, collect(elementId(type)) AS nodes
