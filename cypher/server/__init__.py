"""The managed Neo4j Community server."""
