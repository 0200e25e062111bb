"""RDF files to staged tables."""

from suchlike.loaders.rdf.graph import stage_rdf

__all__ = ["stage_rdf"]
