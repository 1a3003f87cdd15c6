// Opens or reopens a principal's sessions, and makes room for notes in them.
MATCH (principal:Principal {id: $principal})
// The lock keeps a session from ending between its being found and its being joined.
SET principal.wrote_at = {{ clock.now() }}
WITH principal, principal.wrote_at AS now
UNWIND $sessions AS joined
MERGE (session:Session {key: joined.key})
ON CREATE SET session.id = joined.id, session.name = joined.name, session.started_at = now,
  session.principal_id = $principal, session.implicit = joined.implicit, session.length = 0,
  session.watched = false, session.anchors = [], session.queries = [], session.revised_ids = [],
  session.recalled_ids = []
MERGE (session)-[:HELD_BY]->(principal)
WITH session, joined, now, session.length AS first,
  (joined.working OR joined.implicit) AND NOT session.watched AS unwatched
SET session.active_at = now, session.ended_at = null, session.length = first + joined.notes,
  session.watched = session.watched OR unwatched,
  session.saved_at = CASE WHEN $refresh THEN now ELSE session.saved_at END,
  session.anchors = (joined.anchors + [a IN session.anchors WHERE NOT a IN joined.anchors])[..$kept]
RETURN session.id AS id, session.name AS name, first, unwatched
