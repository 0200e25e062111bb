// A graph's saved lists, or only the one with a key.
// :param {graph: "default", key: "brics"}
MATCH (list:SuchlikeList {graph: $graph}) WHERE $key IS NULL OR list.key = $key
RETURN list.name AS name, list.concept AS concept, list.verdicts AS verdicts
ORDER BY list.key
