// Makes room for notes in a principal's sessions, and says which now need watching for idleness.
MATCH (principal:Principal {id: $principal})
UNWIND $sessions AS joined
MERGE (session:Session {id: joined.id})
ON CREATE SET session.name = joined.name, session.principal_id = $principal, session.length = 0,
  session.watched = false, session.started_at = {{ clock.now() }}
SET session.active_at = {{ clock.now() }}, session.token_id = $token
MERGE (session)-[:HELD_BY]->(principal)
WITH session, joined, session.length AS first, joined.working AND NOT session.watched AS unwatched
SET session.length = first + joined.notes, session.watched = session.watched OR unwatched
RETURN session.name AS name, first, session.length AS length, unwatched
