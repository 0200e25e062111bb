// Strike out the live relationships that the marks forbid, at some entities and between some pairs.
// One that only ends at a merged entity is copied to the entity that took its place.
CALL () {
  UNWIND $entities AS wanted
  MATCH (entity:SuchlikeEntity {key: wanted[0], graph: $graph, id: wanted[1]})
  USING INDEX entity:SuchlikeEntity(key)
  MATCH (entity)-[edge:IS_A|RELATED|MENTIONS|FACT]-(:SuchlikeEntity)
  RETURN edge
  UNION
  UNWIND $pairs AS pair
  MATCH (one:SuchlikeEntity {key: pair[0][0], graph: $graph, id: pair[0][1]})
  USING INDEX one:SuchlikeEntity(key)
  MATCH (other:SuchlikeEntity {key: pair[1][0], graph: $graph, id: pair[1][1]})
  USING INDEX other:SuchlikeEntity(key)
  WITH one, other SKIP 0
  MATCH (one)-[edge:IS_A|RELATED|MENTIONS|FACT]-(other)
  RETURN edge
}
WITH edge, startNode(edge) AS start, endNode(edge) AS end
WHERE edge.load IN $loads AND edge.copy_of IS NULL
WITH edge, start, end,
     start:SuchlikeHidden OR end:SuchlikeHidden
       OR edge.load <> $edits AND EXISTS { (start)-[:KEPT_APART]-(end) }
       OR edge:FACT AND EXISTS {
         (start)-[removal:FACTS_REMOVED]-(end) WHERE edge.predicate IN removal.predicates } AS forbidden,
     coalesce([(start)-[:MERGED_INTO]->(whole) | whole][0], start) AS newStart,
     coalesce([(end)-[:MERGED_INTO]->(whole) | whole][0], end) AS newEnd
WHERE forbidden OR newStart <> start OR newEnd <> end
WITH collect({edge: edge, type: type(edge), start: start, end: end, newStart: newStart,
              newEnd: newEnd, moves: NOT forbidden AND newStart <> newEnd}) AS all
UNWIND all AS it
WITH it, it.edge AS edge, it.start AS start, it.end AS end, it.newStart AS newStart, it.newEnd AS newEnd
CREATE (start)-[struck:STRUCK_OUT]->(end)
SET struck = properties(edge), struck.type = it.type
FOREACH (_ IN CASE WHEN it.moves THEN [1] ELSE [] END |
  CREATE (newStart)-[copy:$(it.type)]->(newEnd)
  SET copy = properties(edge), copy.copy_of = [start.id, end.id])
DELETE edge
