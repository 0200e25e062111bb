"""The kinds of evidence that two entities are alike: one module each, behind one interface."""
