// What do some passages in view name: those that name one entity, one memory's, or the newest?
{% from 'passages/links.cypher' import naming %}
{% if 'entity' in parts %}
LET wanted = $id
{{ naming('$limit') }}
{% elif 'memory' in parts %}
MATCH (:Memory {id: $id})-[:LATEST]->()-[:HAS_PASSAGE*0..1]->(passage:Passage)
{% else %}
{% call fence.newest_reachable(own=false) %}memory.status = 'active'{% endcall %}
CALL (memory) {
  MATCH (memory)-[:LATEST]->()-[:HAS_PASSAGE*0..1]->(passage:Passage) RETURN passage LIMIT 10
}
{% endif %}
FILTER {{ fence.recallable('passage') }}
WITH passage ORDER BY passage.memory_id DESC LIMIT $limit
MATCH (source:Memory {id: passage.memory_id})
RETURN source.id AS memory_id, source.name AS caption,
  [(passage)-[link:ABOUT|MENTIONS]->(entity) | [entity.id, link.name]] AS named
ORDER BY memory_id DESC
