// Adds those of a restore's relationships that join two of its nodes, and counts them. A slot is an
// index's way in, so it must be the one that follows from the two ends.
UNWIND $links AS new
MATCH (source:Restoring {restore_key: new.source})
MATCH (target:Restoring {restore_key: new.target})
FILTER new.properties.slot IS NULL
  OR (source:Passage AND new.properties.slot = source.audience + target.id)
CREATE (source)-[link:$(new.type)]->(target) SET link = new.properties
RETURN count(*) AS added
