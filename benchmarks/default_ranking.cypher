// The default model on a taxonomy (docs/set-models.md), wholly in Cypher: the peer of `suggest`.
// Each node needs its profile (index/profiles.py) as properties. It takes up to three examples.
// There are no negatives, reasons or confidence, and no tail from further concepts.
// :param {graph: "default", keys: ["china", "india", "brazil"], limit: 10}
MATCH (example:SuchlikeEntity {graph: $graph})
WHERE example.key IN $keys AND EXISTS { (example)-[:IS_A]->() }
WITH collect(example) AS examples

// The examples vote for their concepts: a, b and c are the votes of each.
CALL (examples) {
  UNWIND range(0, size(examples) - 1) AS i
  WITH examples[i] AS example, i
  MATCH (example)-[isa:IS_A]->(concept)
  WITH i, collect([concept, log(1 + isa.count)]) AS edges, sqrt(sum(log(1 + isa.count))) AS root
  UNWIND edges AS edge
  WITH edge[0] AS concept, edge[1] AS strength, edge[1] ^ 1.5 / root AS vote, i
  WITH concept, count(*) AS coverage, exp(avg(log(strength))) AS meanStrength,
       sum(CASE i WHEN 0 THEN vote ELSE 0.0 END) AS a,
       sum(CASE i WHEN 1 THEN vote ELSE 0.0 END) AS b,
       sum(CASE i WHEN 2 THEN vote ELSE 0.0 END) AS c
  WHERE concept.member_count > coverage
  WITH *, coverage ^ 2 / concept.member_count ^ 0.7 AS scale
  ORDER BY round(log((a + b + c) * scale), 10) DESC, concept.key
  WITH collect({node: concept, others: concept.member_count - coverage,
                a: a * scale, b: b * scale, c: c * scale})[..51] AS ranked,
       max(CASE coverage WHEN size(examples) THEN meanStrength / concept.concept_weight ^ 0.6
           ELSE 0.0 END) AS tightness
  WITH ranked, tightness, reduce(read = {concepts: 0, members: 0}, next IN ranked | {
         concepts: read.concepts
           + CASE WHEN read.members < 300 OR read.members + next.others <= 3000 THEN 1 ELSE 0 END,
         members: read.members + next.others}).concepts AS cut
  RETURN ranked[..cut] AS concepts, CASE WHEN tightness < 0.5 THEN 1 + 2 * tightness ELSE 2.0 END
         AS sharpness,
         reduce(total = 0.0, next IN ranked[..cut] | total + next.a + next.b + next.c) AS votes
}

// What the examples in those concepts are like.
CALL (examples, concepts) {
  WITH [concept IN concepts | concept.node] AS nodes
  UNWIND examples AS example
  WITH example WHERE EXISTS { (example)-[:IS_A]->(concept) WHERE concept IN nodes }
  RETURN avg(example.log_weight) AS usualWeight, avg(example.head_share) AS headShare,
         avg(example.concept_share) AS conceptShare, avg(example.words) AS words
}

// The members, each with its fit and the voice that its first score gives it.
CALL (examples, concepts, usualWeight, headShare, conceptShare, words) {
  UNWIND range(0, size(concepts) - 1) AS i
  WITH i, concepts[i] AS concept
  WITH i, concept.node AS node, concept.a AS a, concept.b AS b, concept.c AS c
  MATCH (member)-[isa:IS_A]->(node)
  WITH member, i, a, b, c, log(1 + isa.count) AS strength
  WITH member, collect([i, strength]) AS edges,
       sum(a * strength) AS a, sum(b * strength) AS b, sum(c * strength) AS c
  WHERE NOT member IN examples
  WITH member, edges, a, b, c, a + b + c AS first, member.log_weight AS weight
  WITH member, edges, weight, first,
       ((a / first + 0.06)
        * CASE WHEN size(examples) > 1 THEN b / first + 0.06 ELSE 1.0 END
        * CASE WHEN size(examples) > 2 THEN c / first + 0.06 ELSE 1.0 END) ^ (1.5 / size(examples))
       * exp(- 0.27 * weight
             - CASE WHEN weight < usualWeight THEN 0.25 * (usualWeight - weight) ELSE 0.0 END
             - 0.85 * abs(member.head_share - headShare) / 255
             - abs(member.concept_share - conceptShare) / 255
             - 0.33 * abs(member.words - words)) AS fit
  RETURN collect({node: member, edges: edges, fit: fit, voice: (first * fit) ^ 4 / exp(weight / 2)})
         AS members
}

// The members vote too, and a tight set sharpens the weights.
CALL (concepts, members, votes, sharpness) {
  UNWIND members AS member
  UNWIND member.edges AS edge
  WITH edge[0] AS i, sum(member.voice * edge[1]) AS voices
  WITH i, voices / concepts[i].node.concept_weight ^ 1.1 AS echo ORDER BY i
  WITH collect(echo) AS echoes, sum(echo) AS echoTotal
  WITH [i IN range(0, size(concepts) - 1) |
        ((concepts[i].a + concepts[i].b + concepts[i].c) / votes + 1.5 * echoes[i] / echoTotal)
        ^ sharpness] AS weights
  RETURN weights, reduce(total = 0.0, weight IN weights | total + weight) AS weightTotal
}

UNWIND members AS member
WITH member.node AS node, member.fit / weightTotal
  * reduce(total = 0.0, edge IN member.edges | total + weights[edge[0]] * edge[1]) AS score
ORDER BY score DESC, node.key LIMIT $limit
RETURN node.name AS name, score
