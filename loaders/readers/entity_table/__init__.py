"""`load table`: each row of a table is an entity, and its other cells are attributes."""
