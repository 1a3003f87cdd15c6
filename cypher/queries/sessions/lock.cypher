// Which open session has this id or key, and how long has it been idle? Its principal is locked.
CALL () {
  MATCH (session:Session {id: $id}) RETURN session
  UNION
  MATCH (session:Session {key: $key}) RETURN session
}
MATCH (session)-[:HELD_BY]->(principal)
SET principal.wrote_at = {{ clock.now() }}
WITH session, principal WHERE session.ended_at IS NULL
RETURN session.id AS id, principal.wrote_at - session.active_at AS idle,
  principal.human_id AS human_id
