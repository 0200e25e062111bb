// A set completed wholly in Cypher, from a plain graph on which every constant is precomputed.
// The examples vote for their concepts, and the members of the best concepts share the votes.
// :param {names: ["china", "india", "brazil"], limit: 10}
MATCH (example:Plain)-[isa:IS_A]->(concept)
WHERE example.name IN $names
WITH concept, count(*) AS coverage, sum(isa.vote) AS votes
WHERE concept.members > coverage
WITH concept, votes * coverage ^ 2 / concept.members ^ 0.7 AS weight
ORDER BY weight DESC LIMIT 50

// Read the best concepts until they have about 3,000 members.
WITH collect({node: concept, weight: weight, members: concept.members}) AS ranked
WITH ranked, reduce(read = {concepts: 0, members: 0}, next IN ranked | {
       concepts: read.concepts
         + CASE WHEN read.members < 300 OR read.members + next.members <= 3000 THEN 1 ELSE 0 END,
       members: read.members + next.members}).concepts AS cut
UNWIND ranked[..cut] AS concept
WITH concept.node AS node, concept.weight AS weight

MATCH (member)-[isa:IS_A]->(node)
WITH member, count(*) * sum(weight * isa.strength) AS score
ORDER BY score DESC LIMIT $limit + size($names)
WITH member.name AS name
WHERE NOT name IN $names
RETURN name LIMIT $limit
