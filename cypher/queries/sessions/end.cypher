// Ends a session, and says which working memories it held.
MATCH (session:Session {id: $id}) SET session.watched = false
RETURN COLLECT {
  MATCH (memory:Memory {owner_id: session.principal_id, working_in: session.name})
  WHERE memory.status = 'active'
  RETURN memory.id
} AS memory_ids
