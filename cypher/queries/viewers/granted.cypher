// What do live grants open to this principal under these anchors?
LET now = {{ clock.now() }}
MATCH (principal:Principal {id: $principal})<-[:TO]-(grant:Grant)
WHERE grant.expires_at > now AND (principal.shareable OR grant.origin = 'grant_back')
  AND (grant.bound_scope = 'none'
    OR (grant.bound_scope = 'project' AND grant.bound_id = $project)
    OR (grant.bound_scope = 'context' AND grant.bound_id = $context))
RETURN collect(DISTINCT grant.audience) AS audiences,
  collect(DISTINCT grant.memory_id) AS memory_ids
