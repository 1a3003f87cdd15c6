// What do the passages in view say of this entity? No row, if none names it.
{% from 'vocabulary/rules.cypher' import usual %}
{% from 'passages/links.cypher' import naming %}
MATCH (entity:Entity {id: $id})
LET wanted = entity.id
{{ naming() }}
WITH entity, passage.memory_id AS memory_id, max(link:ABOUT) AS about, collect(link.name) AS names,
  collect(passage) AS passages
ORDER BY about DESC, memory_id DESC
WITH entity, collect(names) AS spellings, count(*) AS memory_count,
  collect({memory_id: memory_id, about: about, passages: passages})[..$shown] AS leading
LET all_spellings = COLLECT { UNWIND spellings AS some UNWIND some AS one RETURN one }
RETURN entity.id AS entity_id, {{ usual('all_spellings') }} AS name, memory_count,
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
    WITH other, collect(link.name) AS names, count(DISTINCT linked.memory_id) AS together
    ORDER BY together DESC, other.key LIMIT $shown
    RETURN {entity_id: other.id, name: {{ usual('names') }}, memory_count: together}
  } AS related
