// Adds a restore's nodes, and names a passage among them that is not in its own memory's audience.
CALL () {
  UNWIND $nodes AS new
  CREATE (node:Restoring:$(new.labels)) SET node = new.properties
  WITH node, new WHERE new.embedding IS NOT NULL
  CALL db.create.setNodeVectorProperty(node, 'embedding', new.embedding)
}
UNWIND $nodes AS new
FILTER 'Passage' IN new.labels
OPTIONAL MATCH (memory:Memory {id: new.properties.memory_id})
FILTER NOT coalesce(memory:Restoring AND memory.audience = new.properties.audience, false)
RETURN new.properties.restore_key AS key LIMIT 1
