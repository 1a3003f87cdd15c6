// How long has this session been idle? A token's own session lasts while the token is in use.
MATCH (session:Session {id: $id})-[:HELD_BY]->(principal)
SET session.locked_at = {{ clock.now() }}
WITH session, principal
OPTIONAL MATCH (token:Token {id: session.name})
LET last = CASE WHEN token.last_used_at > session.active_at THEN token.last_used_at
  ELSE session.active_at END
RETURN session.locked_at - last AS idle, principal.human_id AS human_id
