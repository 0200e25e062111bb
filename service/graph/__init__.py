"""One version of a graph, as questions read it."""
