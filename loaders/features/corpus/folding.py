"""Moved to `suchlike.core.words`."""

from suchlike.core.words import folded_words as folded_words
