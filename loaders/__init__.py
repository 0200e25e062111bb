"""Files to tables to Neo4j."""
