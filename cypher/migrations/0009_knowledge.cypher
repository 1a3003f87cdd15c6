// Chat confirmations, tasks, connectors, gaps and usage.
CREATE CONSTRAINT confirmation_id IF NOT EXISTS FOR (n:Confirmation) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT task_id IF NOT EXISTS FOR (n:Task) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT task_run_id IF NOT EXISTS FOR (n:TaskRun) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT connector_id IF NOT EXISTS FOR (n:Connector) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT connector_repository IF NOT EXISTS
  FOR (n:Connector) REQUIRE n.repository IS UNIQUE;
CREATE CONSTRAINT sync_run_id IF NOT EXISTS FOR (n:SyncRun) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT gap_id IF NOT EXISTS FOR (n:Gap) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT usage_id IF NOT EXISTS FOR (n:Usage) REQUIRE n.id IS UNIQUE;

CREATE INDEX confirmation_expiry IF NOT EXISTS FOR (n:Confirmation) ON (n.expires_at);
CREATE INDEX task_creator IF NOT EXISTS FOR (n:Task) ON (n.created_by, n.id);
CREATE INDEX task_run_awaits IF NOT EXISTS FOR (n:TaskRun) ON (n.awaits, n.id);
CREATE INDEX connector_workspace IF NOT EXISTS FOR (n:Connector) ON (n.workspace_id, n.id);
CREATE INDEX memory_repository IF NOT EXISTS FOR (n:Memory) ON (n.repository);
CREATE INDEX gap_reader IF NOT EXISTS FOR (n:Gap) ON (n.reader, n.asked_at);
CREATE INDEX gap_reported IF NOT EXISTS FOR (n:Gap) ON (n.reported_to, n.asked_at);
CREATE INDEX event_action IF NOT EXISTS FOR (n:Event) ON (n.workspace_id, n.name, n.id);
CREATE INDEX gap_age IF NOT EXISTS FOR (n:Gap) ON (n.asked_at);
CREATE INDEX usage_workspace IF NOT EXISTS FOR (n:Usage) ON (n.workspace_id, n.day);
