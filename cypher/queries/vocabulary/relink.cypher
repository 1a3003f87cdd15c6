// Drops a moved memory's links to names that its audience cannot see. Which does it declare?
{% from 'vocabulary/rules.cypher' import may_link %}
MATCH (memory:Memory {id: $id})-[:HAS_VERSION]->()-[:HAS_PASSAGE*0..1]->(passage:Passage)
CALL (memory, passage) {
  MATCH (passage)-[link:MENTIONS {declared: true}]->(entity)
  WHERE NOT {{ may_link('entity', 'memory') }}
  DELETE link
  WITH collect(entity.id) AS dropped
  SET passage.entity_ids = [id IN passage.entity_ids WHERE NOT id IN dropped]
}
MATCH (passage {valid_to: {{ FOREVER }}})-[:DECLARES]->(entity)
RETURN DISTINCT entity.id AS id
