"""Files of each corpus format to pages."""
