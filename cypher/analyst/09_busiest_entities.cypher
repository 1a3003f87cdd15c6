// Busiest entities
// The entities that the most current memories name. A version that still holds ends at 2^62.
MATCH (entity:Entity)<-[:ABOUT|MENTIONS]-(passage:Passage {valid_to: 4611686018427387904})
RETURN entity.key AS entity, count(DISTINCT passage.memory_id) AS memories
ORDER BY memories DESC, entity LIMIT 50
