// Turn what edits struck out at some entities, or between some pairs, back into what it was.
// An entity is given as [key, id]. This runs while the marks are still those of the old edits.
CALL () {
  UNWIND $entities AS wanted
  MATCH (entity:SuchlikeEntity {key: wanted[0], graph: $graph, id: wanted[1]})
  USING INDEX entity:SuchlikeEntity(key)
  MATCH (entity)-[struck:STRUCK_OUT]-(:SuchlikeEntity)
  RETURN struck
  UNION
  UNWIND $pairs AS pair
  MATCH (one:SuchlikeEntity {key: pair[0][0], graph: $graph, id: pair[0][1]})
  USING INDEX one:SuchlikeEntity(key)
  MATCH (other:SuchlikeEntity {key: pair[1][0], graph: $graph, id: pair[1][1]})
  USING INDEX other:SuchlikeEntity(key)
  WITH one, other SKIP 0
  MATCH (one)-[struck:STRUCK_OUT]-(other)
  RETURN struck
}
WITH struck, startNode(struck) AS start, endNode(struck) AS end
WITH struck, start, end,
     coalesce([(start)-[:MERGED_INTO]->(whole) | whole][0], start) AS newStart,
     coalesce([(end)-[:MERGED_INTO]->(whole) | whole][0], end) AS newEnd
WITH struck, start, end,
     [(newStart)-[copy:IS_A|RELATED|MENTIONS|FACT]->(newEnd)
      WHERE copy.copy_of = [start.id, end.id] AND copy.load = struck.load | copy] AS copies
WITH collect({struck: struck, start: start, end: end, copies: copies}) AS all
UNWIND all AS it
WITH it.struck AS struck, it.start AS start, it.end AS end, it.copies AS copies
CREATE (start)-[edge:$(struck.type)]->(end)
SET edge = properties(struck)
REMOVE edge.type
FOREACH (copy IN copies | DELETE copy)
DELETE struck
