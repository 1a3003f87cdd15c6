// Which grants have the caller, or its fleet, given or received, newest first?
{% from 'grants/view.cypher' import grant_view %}
LET now = {{ clock.now() }}
MATCH (party:Principal {workspace_id: $workspace})
WHERE party.id = $caller OR ($direction = 'fleet' AND $caller IN [party.owner_id, party.human_id])
MATCH (party)<-[end:BY|TO]-(grant:Grant)
WHERE grant.id < $cursor AND ($ended OR grant.expires_at > now)
  AND CASE $direction WHEN 'given' THEN end:BY WHEN 'received' THEN end:TO ELSE true END
  AND ($other IS NULL OR $other IN [grant.grantor_id, grant.grantee_id])
  AND ($selector IS NULL OR grant.selector_id = $selector)
WITH DISTINCT grant ORDER BY grant.id DESC LIMIT $limit
RETURN {{ grant_view('grant') }} AS grant
