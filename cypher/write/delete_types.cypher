// Delete some of the types to which nothing leads.
MATCH (type:SuchlikeType {graph: $graph})
WHERE type.id IS NOT NULL AND NOT EXISTS { (type)--() }
WITH type LIMIT $limit
DELETE type
RETURN count(*) AS deleted
