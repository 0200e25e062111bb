// Delete the relationships that earlier runs of `related --all --write` made from these nodes.
UNWIND $ids AS id
MATCH (start) WHERE elementId(start) = id
MATCH (start)-[link:NAME]->()
WHERE link.suchlike IS NOT NULL AND link.written <> $now
DELETE link
RETURN count(*) AS deleted
