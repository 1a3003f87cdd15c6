// Who in this workspace has this id or email?
{% from 'folders/permits.cypher' import clearance_of %}
CALL () {
  MATCH (principal:Principal {id: $name}) WHERE principal.workspace_id = $workspace
  RETURN principal
  UNION
  MATCH (principal:Principal {workspace_id: $workspace}) WHERE principal.email = toLower($name)
  RETURN principal
}
MATCH (workspace:Workspace {id: $workspace})
RETURN principal {
  .*, user_id: principal.id, owner_user_id: principal.owner_id,
  owner_root_user_id: principal.human_id, workspace_name: workspace.name,
  clearance: {{ clearance_of('principal') }}
} AS principal
