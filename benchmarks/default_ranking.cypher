// The default model on a taxonomy (service/scoring/concepts.py), wholly in Cypher: the peer of
// `suggest`. Each node needs its profile (index/profiles.py) as properties. There are no negatives,
// reasons or confidences, and no tail from further concepts.
// :param {graph: "default", keys: ["china", "india", "brazil"], limit: 10}
MATCH (example:SuchlikeEntity {graph: $graph})
WHERE example.key IN $keys
WITH example ORDER BY example.key
WITH collect(example) AS examples
WITH examples, CASE WHEN size(examples) < 3 THEN size(examples) ELSE 3 END AS panels,
     CASE WHEN size(examples) < 3 THEN 3 WHEN size(examples) > 12 THEN 12 ELSE size(examples) END
     AS voters

// The examples vote for their concepts, in up to three panels: a, b and c.
CALL (examples, panels, voters) {
  UNWIND range(0, size(examples) - 1) AS i
  WITH examples[i] AS example, i
  MATCH (example)-[isa:IS_A]->(concept)
  WITH i, collect([concept, log(1 + isa.count)]) AS edges, sqrt(sum(log(1 + isa.count))) AS root
  UNWIND edges AS edge
  WITH edge[0] AS concept, edge[1] AS strength, edge[1] ^ 1.5 / root AS vote, i % panels AS panel
  WITH concept, count(*) AS coverage, exp(avg(log(strength))) AS usualStrength,
       sum(CASE panel WHEN 0 THEN vote ELSE 0.0 END) AS a,
       sum(CASE panel WHEN 1 THEN vote ELSE 0.0 END) AS b,
       sum(CASE panel WHEN 2 THEN vote ELSE 0.0 END) AS c
  WHERE concept.member_count > coverage
  WITH *, coverage ^ 2 / concept.member_count ^ 0.7 AS scale
  ORDER BY round((a + b + c) * scale, 10) DESC, concept.key
  WITH collect({node: concept, others: concept.member_count - coverage,
                a: a * scale, b: b * scale, c: c * scale})[..17 * voters] AS ranked,
       max(CASE coverage WHEN size(examples) THEN usualStrength * concept.concept_weight ^ -0.6
           ELSE 0.0 END) AS tightness
  WITH ranked, tightness, reduce(read = {concepts: 0, members: 0}, next IN ranked | {
    members: read.members + next.others,
    concepts: read.concepts
      + toInteger(read.members + next.others <= 1000 * voters OR read.members < 300)
  }).concepts AS cut
  RETURN ranked[..cut] AS concepts,
         CASE WHEN tightness > 0.5 THEN 2.0 ELSE 1 + 2 * tightness END AS sharpness,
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

// The members, how well each fits the examples, and the strength of its own vote.
CALL (examples, panels, concepts, usualWeight, headShare, conceptShare, words) {
  UNWIND range(0, size(concepts) - 1) AS i
  WITH i, concepts[i] AS concept
  WITH i, concept.node AS node, concept.a AS a, concept.b AS b, concept.c AS c
  MATCH (member)-[isa:IS_A]->(node)
  WITH member, i, a, b, c, log(1 + isa.count) AS strength
  WITH member, collect([i, strength]) AS edges,
       sum(a * strength) AS a, sum(b * strength) AS b, sum(c * strength) AS c
  WHERE NOT member IN examples
  WITH member, edges, a, b, c, a + b + c AS support, member.log_weight AS weight
  WITH member, edges, weight, support,
       ((a / support + 0.06)
        * CASE WHEN panels > 1 THEN b / support + 0.06 ELSE 1.0 END
        * CASE WHEN panels > 2 THEN c / support + 0.06 ELSE 1.0 END) ^ (1.5 / panels)
       * exp(- 0.27 * weight
             - CASE WHEN weight < usualWeight THEN 0.25 * (usualWeight - weight) ELSE 0.0 END
             - 0.85 * abs(member.head_share - headShare) / 255
             - abs(member.concept_share - conceptShare) / 255
             - 0.33 * abs(member.words - words)) AS fit
  RETURN collect({node: member, edges: edges, fit: fit,
                  voice: (support * fit) ^ 4 * exp(-weight / 2)}) AS members
}

// The members vote too, and the two votes give each concept its final weight.
CALL (examples, concepts, members, votes, sharpness) {
  UNWIND members AS member
  WITH member.voice AS voice, member.edges AS edges
  UNWIND edges AS edge
  WITH edge[0] AS i, sum(voice * edge[1]) AS voices
  WITH i, concepts[i] AS concept, voices
  WITH concept, voices / concept.node.concept_weight ^ 1.1 AS echo ORDER BY i
  WITH collect([concept.a + concept.b + concept.c, echo]) AS pairs, sum(echo) AS echoes
  WITH pairs, 1.5 * CASE WHEN size(examples) > 3 THEN (3.0 / size(examples)) ^ 2 ELSE 1.0 END
              / echoes AS echoWeight
  WITH [pair IN pairs | (pair[0] / votes + echoWeight * pair[1]) ^ sharpness] AS weights
  RETURN weights, reduce(total = 0.0, weight IN weights | total + weight) AS total
}

UNWIND members AS member
WITH member.node AS node, member.fit / total
     * reduce(sum = 0.0, edge IN member.edges | sum + weights[edge[0]] * edge[1]) AS score
ORDER BY score DESC, node.key LIMIT $limit
RETURN node.name AS name, score
