// What do the passages in view say of this entity? No row, if none names it.
MATCH (entity:Entity {id: $id})<-[link:ABOUT|MENTIONS]-(passage)
WHERE {{ fence.recallable('passage') }}
WITH entity, passage.memory_id AS memory_id, max(link:ABOUT) AS about, min(link.name) AS name,
  collect(passage) AS passages
ORDER BY about DESC, memory_id DESC
WITH entity, min(name) AS name, count(*) AS memory_count,
  collect({memory_id: memory_id, about: about, passages: passages})[..$shown] AS leading
RETURN entity.id AS entity_id, name, memory_count,
  COLLECT {
    UNWIND leading AS linked
    MATCH (memory:Memory {id: linked.memory_id})
    RETURN linked {.memory_id, .about, caption: memory.name}
  } AS memories,
  COLLECT {
    MATCH (entity)<-[:SPELT|MEANS]-(alias)-[:SPELT|MEANS]->(other),
      (alias)-[:OF]->(stating)-[link:ABOUT|MENTIONS]->(other)
    WHERE {{ fence.recallable('stating') }}
    WITH other, min(link.name) AS spelling, min(stating.memory_id) AS declared_in
    ORDER BY spelling LIMIT $shown
    RETURN {entity_id: other.id, name: spelling, declared_in: declared_in}
  } AS aliases,
  COLLECT {
    UNWIND leading AS linked
    UNWIND linked.passages AS passage
    MATCH (passage)-[link:ABOUT|MENTIONS]->(other) WHERE other <> entity
    WITH other, min(link.name) AS spelling, count(DISTINCT linked.memory_id) AS together
    ORDER BY together DESC, spelling LIMIT $shown
    RETURN {entity_id: other.id, name: spelling, memory_count: together}
  } AS related
