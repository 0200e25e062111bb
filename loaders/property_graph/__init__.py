"""The user's own Neo4j graph as a source."""

from suchlike.loaders.property_graph.graph import stage_neo4j
from suchlike.loaders.property_graph.origin import Selection, reading_from

__all__ = ["Selection", "reading_from", "stage_neo4j"]
