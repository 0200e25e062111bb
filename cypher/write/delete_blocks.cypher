// Delete some of the blocks whose keys start so.
MATCH (block:SuchlikeBlock)
WHERE block.key STARTS WITH $prefix
WITH block LIMIT $limit
REMOVE block.key, block.data
WITH block, EXISTS { (block)--() } AS linked
FOREACH (_ IN CASE WHEN linked THEN [] ELSE [1] END | DELETE block)
RETURN count(*) AS deleted
