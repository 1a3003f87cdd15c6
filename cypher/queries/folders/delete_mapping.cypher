// Deletes a role mapping of this workspace.
MATCH (mapping:RoleMapping {id: $id}) WHERE mapping.workspace_id = $workspace
DETACH DELETE mapping
RETURN true AS deleted
