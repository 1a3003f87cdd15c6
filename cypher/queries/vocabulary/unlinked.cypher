// Which current passages hold every term of these declared names, and may yet be linked to them?
{% from 'vocabulary/rules.cypher' import may_link %}
MATCH (entity:Entity) WHERE entity.id IN $ids AND entity.terms IS NOT NULL
// Terms hold nothing that Lucene gives a meaning. A public name reaches every audience.
LET search = reduce(clauses = '+currency:current -entity_ids:' + entity.id, term IN entity.terms |
  clauses + ' +terms:' + term)
CALL db.index.fulltext.queryNodes('passage_terms', search) YIELD node AS passage
MATCH (memory:Memory {id: passage.memory_id})
WHERE memory.workspace_id = $workspace AND {{ may_link('entity', 'memory') }}
RETURN entity.key AS key, passage.text AS text, {
  version: memory.id + ':' + toString(passage.number), position: passage.position,
  entity: entity.id
} AS link
