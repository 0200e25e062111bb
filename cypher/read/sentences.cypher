// The sentences in which some pages mention some entities.
// :param {graph: "default", load: 123, pages: [["brazil", 7, [8, 9]]]}
UNWIND $pages AS wanted
MATCH (page:SuchlikeEntity {key: wanted[0], graph: $graph, id: wanted[1]})
MATCH (page)-[mention:MENTIONS]->(entity)
WHERE entity.id IN wanted[2] AND mention.load = $load AND mention.sentence IS NOT NULL
RETURN collect([page.id, entity.id, mention.sentence]) AS sentences
