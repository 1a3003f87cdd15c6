// Links passages to the declared names that they spell, wherever that reveals nothing.
{% from 'vocabulary/rules.cypher' import may_link, passage_at %}
UNWIND $links AS given
{{ passage_at('given') }}
WITH passage, collect(given) AS links
// Writing takes the lock, so that the passage is neither moved nor retired under us.
SET passage.entity_ids = passage.entity_ids
WITH passage, links
MATCH (memory:Memory {id: passage.memory_id})
UNWIND links AS link
MATCH (entity:Entity {id: link.entity})
FILTER NOT entity.id IN passage.entity_ids AND {{ may_link('entity', 'memory') }}
CREATE (passage)-[:MENTIONS {
  name: link.name, slot: passage.audience + entity.id, valid_to: passage.valid_to, declared: true
}]->(entity)
WITH passage, collect(entity.id) AS added
SET passage.entity_ids = passage.entity_ids + added
