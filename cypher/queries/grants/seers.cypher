// Who can see this memory today, and in which ways?
LET now = {{ clock.now() }}
MATCH (memory:Memory {id: $id})-[:LATEST]->(latest)
LET opened = latest.valid_to > 0
CALL (memory, opened, now) {
  MATCH (memory)-[:OWNED_BY]->(seer)
  RETURN seer, {
    reason: 'owner', grant_id: null,
    bound_scope: CASE WHEN memory.scope IN ['project', 'context'] THEN memory.scope ELSE 'none' END,
    bound_id: CASE memory.scope WHEN 'project' THEN memory.project_id
      WHEN 'context' THEN memory.context_id END
  } AS way
  UNION
  MATCH (seer:Principal {workspace_id: memory.workspace_id})
  WHERE opened AND memory.scope = 'workspace' AND seer.id <> memory.owner_id
    AND seer.kind <> 'integration'
  RETURN seer, {reason: 'workspace', grant_id: null, bound_scope: 'none', bound_id: null} AS way
  UNION
  MATCH (memory)-[:IN_PROJECT*0..1]->()<-[:OF]-(grant:Grant)-[:TO]->(seer)
  WHERE opened AND grant.expires_at > now AND (seer.shareable OR grant.origin = 'grant_back')
    AND (grant.memory_id = memory.id OR grant.audience = memory.audience)
  RETURN seer, grant {reason: 'grant', grant_id: grant.id, .bound_scope, .bound_id} AS way
}
FILTER seer.id < $cursor AND NOT EXISTS { (seer)-[:OWNED_BY*0..2]->({disabled: true}) }
RETURN seer.id AS user_id, seer.name AS name, collect(way) AS ways
ORDER BY user_id DESC LIMIT $limit
