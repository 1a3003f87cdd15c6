// Waits for other writers of a workspace's connector, and returns it as they left it.
MATCH (connector:Connector {id: $id}) WHERE connector.workspace_id = $workspace
SET connector.locked_at = {{ clock.now() }}
RETURN connector {.*} AS connector
