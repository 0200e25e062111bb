// Make a query callable as a procedure. This runs on the system database.
CALL apoc.custom.installProcedure($signature, $statement, $database, "read", $description)
