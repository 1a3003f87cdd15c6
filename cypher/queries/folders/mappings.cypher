// Which role mappings has this workspace, newest first?
{% from 'folders/permits.cypher' import mapping_view %}
MATCH (mapping:RoleMapping {workspace_id: $workspace}) WHERE mapping.id < $cursor
WITH mapping ORDER BY mapping.id DESC LIMIT $limit
RETURN {{ mapping_view('mapping') }} AS mapping
