// The labels of the user's own nodes.
CALL db.labels() YIELD label
WHERE NOT label STARTS WITH "Suchlike"
RETURN label ORDER BY label
