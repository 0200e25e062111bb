"""`links --diff`: the missing links as a patch."""
