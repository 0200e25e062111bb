// The key of every property that a node or a relationship has had.
CALL db.propertyKeys() YIELD propertyKey
RETURN propertyKey AS key
