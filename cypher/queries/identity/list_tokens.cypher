// Which tokens does this workspace, or this human with their agents, have, newest first?
{% from 'folders/permits.cypher' import paths_of, role_of %}
MATCH (token:Token)-[:AUTHENTICATES]->(holder:Principal {workspace_id: $workspace})
WHERE token.id < $cursor AND ($human IS NULL OR holder.human_id = $human)
  AND ($holder IS NULL OR holder.id = $holder)
RETURN token.id AS token_id, token.name AS name, holder.id AS user_id, holder.name AS user_name,
  token.created_at AS created_at, token.expires_at AS expires_at,
  token.last_used_at AS last_used_at, token.revoked_at AS revoked_at, holder.kind AS kind,
  CASE holder.kind WHEN 'integration' THEN {{ paths_of('holder') }} END AS folders,
  {{ role_of('holder') }} AS role,
  CASE holder.kind WHEN 'integration' THEN holder.clearance END AS max_classification
ORDER BY token_id DESC LIMIT $limit
