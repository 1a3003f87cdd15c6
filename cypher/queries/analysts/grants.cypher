// Which grants has the viewer's fleet given or received?
{% from 'analysts/shown.cypher' import copied, fenced, link, named with context %}
MATCH (grant:Grant) USING INDEX grant:Grant(id)
WHERE grant.id < $cursor AND grant.workspace_id = $workspace
  AND {{ fenced('EXISTS { (grant)-[:BY|TO]->({human_id: $principal}) }') }}
WITH grant ORDER BY grant.id DESC LIMIT $limit
MATCH (grant)-[:BY]->(grantor)
MATCH (grant)-[:TO]->(grantee)
RETURN grant.id AS cursor, [{
  key: grant.id, labels: ['Grant'],
  properties: grant {
    .id, .name, .selector_kind, .selector_id, .bound_scope, .bound_id, .origin, .created_at,
    .expires_at, .revoked_at
  },
  links: [{{ link('BY', 'grantor.id') }}, {{ link('TO', 'grantee.id') }}] + COLLECT {
    MATCH (grant)-[:OF]->(selected) WHERE selected:Project OR {{ copied('selected') }}
    RETURN {{ link('OF', 'selected.id') }}
  }
}, {{ named('grantor') }}, {{ named('grantee') }}] AS nodes
ORDER BY cursor DESC
