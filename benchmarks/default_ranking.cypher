// The default model of service/scoring/default.py, wholly in Cypher: the peer of `suggest`.
// Each node needs its profile (loaders/store/profiles.py) as properties. There are no negatives
// or reasons, and no tail from further concepts, which only a list of thousands reaches.
// :param {graph: "default", keys: ["china", "india", "brazil"], limit: 10}
MATCH (example:SuchlikeEntity {graph: $graph})
WHERE example.key IN $keys
WITH example ORDER BY example.key
WITH collect(example) AS examples
WITH examples, CASE WHEN size(examples) < 3 THEN size(examples) ELSE 3 END AS panels

// The examples vote for their concepts, in up to three panels.
CALL (examples, panels) {
  UNWIND range(0, size(examples) - 1) AS i
  WITH examples[i] AS example, i
  MATCH (example)-[isa:IS_A]->(concept)
  WITH i, collect([concept, log(1 + isa.count)]) AS edges, sqrt(sum(log(1 + isa.count))) AS root
  UNWIND edges AS edge
  WITH edge[0] AS concept, edge[1] / root AS vote, i % panels AS panel
  WITH concept, count(*) AS coverage,
       sum(CASE panel WHEN 0 THEN vote ELSE 0.0 END) AS a,
       sum(CASE panel WHEN 1 THEN vote ELSE 0.0 END) AS b,
       sum(CASE panel WHEN 2 THEN vote ELSE 0.0 END) AS c
  WHERE concept.member_count > coverage
  WITH concept, coverage, a, b, c, concept.concept_weight ^ (-2.0 / 3) AS specificity
  WITH *, coverage ^ 2 * specificity AS scale
  ORDER BY (a + b + c) * scale DESC, concept.key LIMIT 100
  WITH collect({node: concept, others: concept.member_count - coverage, specificity: specificity,
                a: a * scale, b: b * scale, c: c * scale}) AS ranked
  WITH ranked, reduce(read = [0, 0], next IN ranked |
    CASE WHEN read[1] < 4000 THEN [read[0] + 1, read[1] + next.others] ELSE read END)[0] AS cut
  RETURN ranked[..cut] AS concepts,
         reduce(total = 0.0, next IN ranked[..cut] | total + next.a + next.b + next.c) AS votes
}

// What the examples in those concepts are like.
CALL (examples, concepts) {
  WITH [concept IN concepts | concept.node] AS nodes
  UNWIND examples AS example
  WITH example WHERE EXISTS { (example)-[:IS_A]->(concept) WHERE concept IN nodes }
  RETURN avg(example.log_weight) AS usualWeight, avg(example.head_share) AS headShare,
         avg(example.concept_share) AS conceptShare, avg(example.words) AS words,
         collect(example.head) AS heads
}

// The members, best first by the examples' votes alone.
CALL (examples, panels, concepts, votes, usualWeight, headShare, conceptShare, words, heads) {
  UNWIND range(0, size(concepts) - 1) AS i
  WITH i, concepts[i] AS concept
  WITH i, concept.node AS node, concept.a AS a, concept.b AS b, concept.c AS c
  MATCH (member)-[isa:IS_A]->(node)
  WITH member, i, a, b, c, log(1 + isa.count) AS damped
  WITH member, collect([i, damped]) AS edges,
       sum(a * damped) AS a, sum(b * damped) AS b, sum(c * damped) AS c
  WHERE NOT member IN examples
  WITH member, edges, a, b, c, a + b + c AS support, member.log_weight AS weight
  WITH member, edges, weight, support / votes AS support,
       ((a / support + 0.05)
        * CASE WHEN panels > 1 THEN b / support + 0.05 ELSE 1.0 END
        * CASE WHEN panels > 2 THEN c / support + 0.05 ELSE 1.0 END) ^ (1.0 / panels)
       * exp(- 0.2 * weight
             - CASE WHEN weight < usualWeight THEN 0.15 * (usualWeight - weight) ELSE 0.0 END
             - abs(member.head_share - headShare) / 255
             - 1.5 * abs(member.concept_share - conceptShare) / 255
             - 0.3 * abs(member.words - words)
             - CASE WHEN member.head IN heads THEN 0.0 ELSE 0.5 END) AS fit
  ORDER BY support * fit DESC, member.key
  RETURN collect({node: member, edges: edges, weight: weight, support: support, fit: fit})
         AS members
}

// The first ten vote too.
CALL (concepts, members) {
  UNWIND range(0, size(concepts) - 1) AS i
  WITH concepts[i].specificity * reduce(echo = 0.0, member IN members[..10] |
    echo + reduce(voice = 0.0, edge IN member.edges |
      CASE edge[0] WHEN i THEN edge[1] * exp(-member.weight / 2) ELSE voice END)) AS echo
  RETURN collect(echo) AS echoes, sum(echo) AS echoTotal
}

UNWIND members AS member
WITH member.node AS node, member.fit * (member.support
  + reduce(echo = 0.0, edge IN member.edges | echo + echoes[edge[0]] * edge[1]) / echoTotal) AS score
ORDER BY score DESC, node.key LIMIT $limit
RETURN node.name AS name, score
