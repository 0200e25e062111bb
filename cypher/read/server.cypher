// Whether the server can hold procedures written in Cypher.
SHOW PROCEDURES YIELD name WHERE name = "apoc.custom.installProcedure"
RETURN count(*) > 0 AS has_apoc
