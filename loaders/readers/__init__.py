"""Bytes to records: tables, documents, wikis, RDF and Neo4j. Readers know no features."""
