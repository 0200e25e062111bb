"""Each `load` command: a reader, then the features of what it read, then the store."""
