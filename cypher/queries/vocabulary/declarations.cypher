// Which memories in view make one of these two entities an alias of the other?
MATCH (:Entity {id: $ids[0]})<-[:SPELT|MEANS]-(alias)-[:SPELT|MEANS]->(:Entity {id: $ids[1]})
MATCH (alias)-[:OF]->(passage) WHERE {{ fence.recallable('passage') }}
MATCH (memory:Memory {id: passage.memory_id})
RETURN DISTINCT memory.id AS memory_id,
  coalesce(memory.owner_id = $principal AND passage.memory_type = $memory_type, false) AS removable
ORDER BY removable DESC, memory_id LIMIT 100
