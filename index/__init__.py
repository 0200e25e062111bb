"""The packed tables, each writer beside its reader, and the changes laid over them."""
