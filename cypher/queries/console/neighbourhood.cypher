// What do some passages in view name: those that name one entity, one memory's, or the newest?
{% if 'entity' in parts %}
CALL () {
  {% for type in ('ABOUT', 'MENTIONS') %}
  UNWIND $audiences AS audience
  CALL (audience) {
    // The index, not the entity's links, which also lead to hidden and retired passages.
    MATCH (passage)-[link:{{ type }}]->() USING INDEX link:{{ type }}(slot, valid_to)
    WHERE link.slot = audience + $id AND link.valid_to > $at
    RETURN passage ORDER BY link.slot DESC, link.valid_to DESC LIMIT $limit
  }
  RETURN passage
  UNION
  {% endfor %}
  UNWIND $borrowed AS borrowed
  MATCH (:Memory {id: borrowed})-[:LATEST]->()-[:HAS_PASSAGE*0..1]->(passage:Passage)
  WHERE $id IN passage.entity_ids
  RETURN passage
}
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
