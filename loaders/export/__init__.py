"""A graph's sources as files that other tools can use, and that load back as they were."""
