"""Records to features: mentions, terms, words and attributes."""
