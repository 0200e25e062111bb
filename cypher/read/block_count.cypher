// How many blocks with data there are whose keys start so.
// :param {prefixes: ["123/members/"]}
UNWIND $prefixes AS prefix
RETURN prefix, COUNT { (block:SuchlikeBlock) WHERE block.key STARTS WITH prefix AND block.data IS NOT NULL } AS blocks
