"""The names and phrases of a text, and what their uses say of them. See `docs/terms.md`."""
