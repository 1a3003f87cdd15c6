// Ends the validity of those of these memories that are active, and says which they were.
{% from 'versions/validity.cypher' import set_interval %}
UNWIND $ids AS id
MATCH (memory:Memory {id: id})
SET memory.locked_at = {{ clock.now() }}
WITH memory WHERE memory.status = 'active'
SET memory.status = $status, memory.changed_at = memory.locked_at
WITH memory
CALL (memory) {
  MATCH (memory)-[:LATEST]->(version {valid_to: {{ FOREVER }}})
  LET wanted = coalesce($at, {{ clock.now() }})
  LET at = CASE WHEN wanted > version.valid_from THEN wanted ELSE version.valid_from END
  SET version.ended_as = $status, version.ended_by = $decided_by, version.end_reason = $reason
  {{ set_interval('version', 'version.valid_from', 'at') }}
  MATCH (:Memory {id: $replaced_by})-[:LATEST]->(successor)
  CREATE (successor)-[:SUPERSEDES {decided_by: $decided_by}]->(version)
}
RETURN memory.id AS id
