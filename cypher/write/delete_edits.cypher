// Delete some edits. One that somebody links to stays as a node that is no edit.
MATCH (edit:SuchlikeEdit {graph: $graph}) WHERE edit.id IN $ids
REMOVE edit:SuchlikeEdit
WITH edit WHERE NOT EXISTS { (edit)--() }
DELETE edit
