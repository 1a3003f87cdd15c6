// Drops memories' links to names that their audiences cannot see. Which do they declare?
{% from 'vocabulary/rules.cypher' import may_link %}
UNWIND $ids AS memory_id
MATCH (memory:Memory {id: memory_id})-[:HAS_VERSION]->()-[:HAS_PASSAGE*0..1]->(passage:Passage)
CALL (memory, passage) {
  MATCH (passage)-[link:MENTIONS {declared: true}]->(entity)
  WHERE NOT {{ may_link('entity', 'memory') }}
  DELETE link
  WITH collect(entity.id) AS dropped
  SET passage.entity_ids = [id IN passage.entity_ids WHERE NOT id IN dropped]
}
MATCH (passage {valid_to: {{ FOREVER }}})-[:DECLARES]->(entity)
RETURN DISTINCT entity.id AS id
