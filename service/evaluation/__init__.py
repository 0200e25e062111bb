"""Models and measures against gold data."""
