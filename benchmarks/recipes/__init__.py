"""What a user would write instead of suchlike, and the rivals in the two papers.

None of this is in the product, and none of it ranks with the product's code.
"""
