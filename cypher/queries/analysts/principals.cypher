// Whom do the viewer's listings show: their own fleet, those who can receive, an admin's members?
{% from 'analysts/shown.cypher' import fenced, link, principal_labels with context %}
MATCH (principal:Principal {workspace_id: $workspace}) WHERE principal.id < $cursor
LET own = {{ fenced('principal.human_id = $principal') }},
  administered = $admin AND principal:User,
  receives = principal.shareable AND NOT EXISTS { (principal)-[:OWNED_BY*0..2]->({disabled: true}) }
FILTER own OR administered OR receives
WITH * ORDER BY principal.id DESC LIMIT $limit
RETURN principal.id AS cursor, [{
  key: principal.id, labels: {{ principal_labels('principal') }},
  properties: CASE
    WHEN own THEN principal {
      .id, .name, .kind, .agent_role, .role, .shareable, .disabled, .agent_manager, .may_publish,
      .depth, .created_at
    }
    WHEN administered THEN principal {.id, .name, .kind, .role, .shareable, .disabled, .created_at}
    ELSE principal {.id, .name, .kind, .agent_role, .shareable}
  END,
  links: [(principal)-[:OWNED_BY]->(owner) WHERE own | {{ link('OWNED_BY', 'owner.id') }}]
    + [(principal)-[:IN_WORKSPACE]->() | {{ link('IN_WORKSPACE', '$workspace') }}]
}] AS nodes
ORDER BY cursor DESC
