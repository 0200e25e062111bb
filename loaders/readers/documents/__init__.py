"""Notes, sites, plain text and columns of text to pages."""
