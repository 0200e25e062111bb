// Take a graph for a load, unless its holder is no longer the one that was found free or dead.
// Setting a property takes the node's lock, so what is read after it cannot change.
MERGE (graph:SuchlikeGraph {name: $graph})
  ON CREATE SET graph.format = $format, graph.version = 0, graph.unswept = []
SET graph.name = graph.name
WITH graph
WHERE graph.format <= $format AND coalesce(graph.holder, $load) IN [$load, $dead]
SET graph.holder = $load, graph.process = $process, graph.heartbeat = timestamp()
// Each writer has a lease of its own, so that writers do not wait for each other. Taking the
// leases waits for the batches that a revoked load has under way.
FOREACH (writer IN range(0, $writers - 1) |
  MERGE (lease:SuchlikeLease {graph: $graph, writer: writer})
  SET lease.load = $load)
RETURN graph.name AS graph
