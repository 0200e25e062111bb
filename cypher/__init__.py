"""Neo4j: the queries, the one gateway, the stored format and the managed server."""
