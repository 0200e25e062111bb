"""Staged sources and edits to Neo4j, each change all or nothing."""
