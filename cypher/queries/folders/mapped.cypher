// Which permits do this workspace's mappings give to these outside roles?
{% from 'folders/permits.cypher' import scoped %}
MATCH (mapping:RoleMapping {workspace_id: $workspace}) WHERE mapping.key IN $keys
RETURN {{ scoped('mapping') }} AS permits
