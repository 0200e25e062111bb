"""MediaWiki dumps to pages."""
