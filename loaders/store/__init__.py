"""Staged tables to Neo4j, atomically."""
