// Give some edits new properties. $edits maps their ids to those.
MATCH (edit:SuchlikeEdit {graph: $graph})
WITH edit, $edits[toString(edit.id)] AS properties WHERE properties IS NOT NULL
SET edit = properties, edit.graph = $graph
