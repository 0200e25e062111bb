"""Texts as vectors of a sentence model, and the user's own vectors. See `docs/meaning.md`."""
