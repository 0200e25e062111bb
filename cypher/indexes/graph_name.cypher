CREATE CONSTRAINT suchlike_graph_name IF NOT EXISTS
FOR (graph:SuchlikeGraph) REQUIRE graph.name IS UNIQUE
