"""Several tables that refer to each other, or one table of facts, as records."""
