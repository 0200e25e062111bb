// The nodes with one label, whose name is put in the next line.
MATCH (node:Label)
RETURN elementId(node) AS id
