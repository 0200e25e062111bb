// The sentences in which some pages mention some entities. Each comes with the ids of the page
// and the entity that it was loaded for, which differ after a merge. A page's own come first.
// :param {graph: "default", load: 123, pages: [["brazil", 7, [8, 9]]]}
UNWIND $pages AS wanted
MATCH (page:SuchlikeEntity {key: wanted[0], graph: $graph, id: wanted[1]})
MATCH (page)-[mention:MENTIONS]->(entity)
WHERE entity.id IN wanted[2] AND mention.load = $load AND mention.sentence IS NOT NULL
WITH page, entity, mention, coalesce(mention.copy_of, [page.id, entity.id]) AS loaded
ORDER BY loaded[0] <> page.id, loaded[1] <> entity.id, loaded
RETURN collect([page.id, entity.id, mention.sentence, loaded]) AS sentences
