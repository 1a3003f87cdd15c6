// Destroys a thread of this principal's.
MATCH (thread:Thread {id: $id}) WHERE thread.principal_id = $principal DETACH DELETE thread
RETURN $id AS id
