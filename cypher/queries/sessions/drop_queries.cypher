// Destroys the recent queries of all of a principal's sessions.
MATCH (principal:Principal {id: $principal}) SET principal.purged_at = {{ clock.now() }}
MATCH (session:Session) WHERE session.principal_id = $principal AND session.saved_at > 0
  AND session.queries <> []
SET session.queries = []
