"""The models, as NumPy functions that know nothing of Neo4j."""
