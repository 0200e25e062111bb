"""The default ranker: all that is done once, above the evidence."""
