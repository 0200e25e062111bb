// The nodes that have a written list from one source.
MATCH (start)-[link:NAME]->() WHERE link.suchlike = $mark
WITH DISTINCT start
RETURN elementId(start) AS id, labels(start) AS labels
