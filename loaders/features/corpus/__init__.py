"""Pages to mentions, relatedness and a taxonomy."""
