// Changes a locked connector.
MATCH (connector:Connector {id: $id}) SET connector += $changes
