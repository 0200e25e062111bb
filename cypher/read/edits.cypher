// A graph's edits, the oldest first.
// :param {graph: "default"}
MATCH (edit:SuchlikeEdit {graph: $graph})
WITH edit ORDER BY edit.id
RETURN collect(properties(edit)) AS edits
