"""The user's own Neo4j graph as a source."""

from suchlike.loaders.readers.property_graph.graph import read_neo4j
from suchlike.loaders.readers.property_graph.origin import THIS_DATABASE, Selection, reading_from

__all__ = ["THIS_DATABASE", "Selection", "read_neo4j", "reading_from"]
