// Free a graph for the next load, and forget a graph of which nothing is left.
MATCH (graph:SuchlikeGraph {name: $graph})
SET graph.name = graph.name
WITH graph WHERE graph.holder = $load
REMOVE graph.holder, graph.process, graph.heartbeat
WITH graph
CALL () {
  MATCH (lease:SuchlikeLease {graph: $graph})
  REMOVE lease.load
  WITH lease WHERE NOT EXISTS { (lease)--() }
  DELETE lease
}
WITH graph WHERE graph.unswept = [] AND graph.manifest IS NULL AND NOT EXISTS { (graph)--() }
DELETE graph
