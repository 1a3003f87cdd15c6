// Orphaned entities
// Entities that recall cannot reach, because only retired or unaccepted wordings name them.
MATCH (entity:Entity)
WHERE NOT EXISTS { (entity)<-[:ABOUT|MENTIONS]-({valid_to: 4611686018427387904}) }
MATCH (entity)<-[:ABOUT|MENTIONS]-()<-[:HAS_PASSAGE*0..1]-()<-[:HAS_VERSION]-(memory)
RETURN entity.key AS entity, collect(DISTINCT memory.name)[..3] AS named_in,
  collect(DISTINCT memory.status) AS statuses
ORDER BY entity LIMIT 1000
