// Adds relationships to a copy.
UNWIND $links AS new
MATCH (source) WHERE elementId(source) = new.source
MATCH (target) WHERE elementId(target) = new.target
CREATE (source)-[link:$(new.type)]->(target) SET link = new.properties
