"""The quality of suchlike's rankings on gold sets, beside the recipes that it replaces."""
