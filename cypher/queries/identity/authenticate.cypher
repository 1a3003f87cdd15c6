// Whose token is this, and may they still call?
MATCH (token:Token {hash: $hash})-[:AUTHENTICATES]->(principal)
WHERE token.revoked_at IS NULL
RETURN principal {
    .id, .name, .kind, .workspace_id, .human_id, .depth,
    admin: coalesce(principal.role = 'admin', false),
    operator: coalesce(principal.operator, false),
    agent_manager: principal.kind = 'human' OR principal.agent_manager,
    may_publish: principal.kind = 'human' OR principal.may_publish,
    has_grants: EXISTS { (principal)<-[:TO]-() },
    token_id: token.id, token_expires_at: token.expires_at
  } AS caller,
  EXISTS { (principal)-[:OWNED_BY*0..2]->({disabled: true}) } AS disabled,
  coalesce(token.last_used_at, 0) AS last_used_at,
  {{ clock.now() }} AS now
