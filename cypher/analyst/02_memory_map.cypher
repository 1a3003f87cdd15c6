// Map of memories and entities
// The newest current wordings, and the entities that they name. Double-click a node to walk on.
MATCH (memory:Memory {status: 'active'})-[:LATEST]->(version)
WITH version ORDER BY version.valid_from DESC LIMIT 25
MATCH path = (version)-[:HAS_PASSAGE*0..1]->()-[:ABOUT|MENTIONS]->(:Entity)
RETURN path LIMIT 250
