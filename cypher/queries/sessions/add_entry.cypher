// Adds a diary note, a summary or a state to a session. A state replaces the one before.
MATCH (session:Session {id: $session})
CALL (session) {
  FILTER $entry.kind = 'state'
  MATCH (session)<-[:IN_SESSION]-(old:Entry {kind: 'state'}) DETACH DELETE old
}
CREATE (entry:Entry $entry)-[:IN_SESSION]->(session)
SET entry.principal_id = session.principal_id, entry.session_name = session.name,
  entry.created_at = {{ clock.now() }}
