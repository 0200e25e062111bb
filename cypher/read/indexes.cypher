// Our indexes that are ready.
SHOW INDEXES YIELD name, state WHERE name STARTS WITH "suchlike_" AND state = "ONLINE"
RETURN collect(name) AS names
