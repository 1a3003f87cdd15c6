// Grants by project
// Who has opened how much to whom, counting the live grants of a project or bound to one.
MATCH (grantor)<-[:BY]-(grant:Grant)-[:TO]->(grantee)
WHERE grant.expires_at > timestamp() * 1000
MATCH (project:Project) WHERE project.id IN [grant.bound_id, grant.selector_id]
RETURN project.name AS project, grantor.name AS given_by, grantee.name AS given_to,
  count(grant) AS grants
ORDER BY project, given_by, given_to
