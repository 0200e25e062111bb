"""RDF files to records."""

from suchlike.loaders.readers.rdf.graph import read_rdf

__all__ = ["read_rdf"]
