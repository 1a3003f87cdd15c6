// Adds versions that are valid at no instant. A memory's first version stands for it until one opens.
LET now = {{ clock.now() }}
UNWIND $versions AS new
MATCH (memory:Memory {id: new.memory_id})
CREATE (memory)-[:HAS_VERSION]->(version:Version)
SET version = new, version.created_at = now, version.valid_from = 0, version.valid_to = 0,
  memory.versions = new.number
WITH memory, version WHERE version.number = 1
CREATE (memory)-[:LATEST]->(version) SET memory.name = version.name
