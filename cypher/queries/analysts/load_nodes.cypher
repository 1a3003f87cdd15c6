// Adds nodes to a copy, and says where each went.
UNWIND $nodes AS new
CREATE (node:$(new.labels)) SET node = new.properties
RETURN new.key AS key, elementId(node) AS element
