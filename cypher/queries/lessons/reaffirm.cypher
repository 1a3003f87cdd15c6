// Restores the confidence of notes that their owner has stated again, and says how each stands.
{% from 'lessons/standing.cypher' import confidence %}
UNWIND $ids AS id
MATCH (memory:Memory {id: id})-[:LATEST]->(version)
// A retry finds nothing to restore, and so changes nothing.
LET restored = {{ confidence('memory') }} < 99
CALL (memory, restored) {
  FILTER restored
  SET memory.confidence = 100.0, memory.evidence_at = {{ clock.now() }}
}
RETURN id, restored, version.memory_type AS memory_type,
  memory {.memory_class, .enforcement, .vouched_by, .confirmed, .fades} AS standing
