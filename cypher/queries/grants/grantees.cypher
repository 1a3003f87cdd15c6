// Who in this workspace, besides the caller, can receive?
MATCH (principal:Principal {workspace_id: $workspace, shareable: true})
WHERE principal.id <> $caller AND principal.id < $cursor AND ($id IS NULL OR principal.id = $id)
  AND NOT EXISTS { (principal)-[:OWNED_BY*0..2]->({disabled: true}) }
RETURN principal.id AS user_id, principal.name AS name, principal.kind AS kind,
  principal.email AS email, principal.agent_role AS agent_role
ORDER BY user_id DESC LIMIT $limit
