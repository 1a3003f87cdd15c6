// Who can see a memory
// Put its id or words of its caption between the quotes, or leave them empty for the newest.
// A copy knows only the principals and grants that you may see, and no folder roles.
WITH '' AS wanted
MATCH (memory:Memory)-[:LATEST]->(version)
WHERE version.valid_to > 0 AND (memory.id = wanted OR toLower(memory.name) CONTAINS toLower(wanted))
WITH memory ORDER BY memory.id DESC LIMIT 10
CALL (memory) {
  MATCH (memory)-[:OWNED_BY]->(seer)
  RETURN seer, 'owner' AS why, CASE memory.scope
    WHEN 'project' THEN memory.project_id WHEN 'context' THEN memory.context_id END AS bound
  UNION
  MATCH (seer:User|Agent)
  WHERE memory.scope = 'workspace' AND seer.id <> memory.owner_id
    AND coalesce(seer.workspace_id = memory.workspace_id, true)
  RETURN seer, 'workspace' AS why, null AS bound
  UNION
  // A grant of a project opens what its giver keeps there for the long term.
  MATCH (memory)-[:IN_PROJECT*0..1]->(selected)<-[:OF]-(grant:Grant)-[:TO]->(seer)
  WHERE grant.expires_at > timestamp() * 1000 AND (seer.shareable OR grant.origin = 'grant_back')
    AND (selected = memory OR (memory.scope = 'project' AND memory.working_in IS NULL
      AND EXISTS { (grant)-[:BY]->()<-[:OWNED_BY]-(memory) }))
  RETURN seer, 'grant' AS why, grant.bound_id AS bound
}
WITH * WHERE NOT EXISTS { (seer)-[:OWNED_BY*0..2]->({disabled: true}) }
OPTIONAL MATCH (project:Project {id: bound})
RETURN memory.name AS memory, seer.name AS who, why,
  coalesce(project.name, bound, 'anywhere') AS within
ORDER BY memory, who
