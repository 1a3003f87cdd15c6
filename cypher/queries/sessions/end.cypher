// Ends a session, and says which working memories it held. A token's next call begins a new one.
MATCH (session:Session {id: $id})
SET session.watched = false, session.ended_at = {{ clock.now() }},
  session.key = CASE WHEN NOT session.implicit THEN session.key END
RETURN COLLECT {
  MATCH (memory:Memory {owner_id: session.principal_id, working_in: session.name})
  WHERE memory.status = 'active'
  RETURN memory.id
} AS memory_ids
