// Packed rows: the concepts of some examples, the members of some concepts, names or vectors.
// :param {keys: ["123/members/0"]}
MATCH (block:SuchlikeBlock)
WHERE block.key IN $keys
RETURN collect([block.key, block.data]) AS blocks
