// Which sessions have a human and their agents had, newest first?
MATCH (human:Principal {id: $human})
MATCH (principal:Principal {workspace_id: human.workspace_id}) WHERE principal.human_id = $human
CALL (principal) {
  MATCH (session:Session) WHERE session.principal_id = principal.id AND session.id < $cursor
  RETURN session ORDER BY session.principal_id DESC, session.id DESC LIMIT $limit
}
RETURN session.id AS item_id, principal.id AS user_id, principal.name AS user_name,
  CASE WHEN principal = human THEN session.name END AS session_id, session.length AS notes,
  session.started_at AS started_at, session.active_at AS active_at, session.ended_at AS ended_at
ORDER BY item_id DESC LIMIT $limit
