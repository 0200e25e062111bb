// Delete those of some types to which nothing leads.
UNWIND $ids AS id
MATCH (type:SuchlikeType {graph: $graph, id: id})
WHERE NOT EXISTS { (type)--() }
DELETE type
