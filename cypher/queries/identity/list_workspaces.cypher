// Which workspaces are there?
MATCH (workspace:Workspace)
RETURN workspace.id AS workspace_id, workspace.name AS name, workspace.created_at AS created_at
ORDER BY workspace_id
