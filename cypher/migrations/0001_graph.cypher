// The graph's identities and the indexes behind look-ups and listings.
CREATE CONSTRAINT migration_number IF NOT EXISTS FOR (n:Migration) REQUIRE n.number IS UNIQUE;
CREATE CONSTRAINT store_id IF NOT EXISTS FOR (n:Store) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT workspace_id IF NOT EXISTS FOR (n:Workspace) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT principal_id IF NOT EXISTS FOR (n:Principal) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT token_hash IF NOT EXISTS FOR (n:Token) REQUIRE n.hash IS UNIQUE;
CREATE CONSTRAINT token_id IF NOT EXISTS FOR (n:Token) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT project_id IF NOT EXISTS FOR (n:Project) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT project_key IF NOT EXISTS
  FOR (n:Project) REQUIRE (n.workspace_id, n.key) IS UNIQUE;
CREATE CONSTRAINT project_repository IF NOT EXISTS
  FOR (n:Project) REQUIRE n.repository_key IS UNIQUE;
CREATE CONSTRAINT session_id IF NOT EXISTS FOR (n:Session) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT memory_id IF NOT EXISTS FOR (n:Memory) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT version_id IF NOT EXISTS FOR (n:Version) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT job_id IF NOT EXISTS FOR (n:Job) REQUIRE n.id IS UNIQUE;

CREATE INDEX principal_workspace IF NOT EXISTS FOR (n:Principal) ON (n.workspace_id);
CREATE INDEX memory_owner IF NOT EXISTS FOR (n:Memory) ON (n.owner_id, n.id);
CREATE INDEX memory_audience IF NOT EXISTS FOR (n:Memory) ON (n.audience, n.id);
CREATE INDEX memory_working IF NOT EXISTS FOR (n:Memory) ON (n.owner_id, n.working_in);
CREATE INDEX version_fingerprint IF NOT EXISTS FOR (n:Version) ON (n.fingerprint);
CREATE INDEX job_due IF NOT EXISTS FOR (n:Job) ON (n.due_at);
CREATE INDEX job_subject IF NOT EXISTS FOR (n:Job) ON (n.subject_id);
CREATE INDEX event_workspace IF NOT EXISTS FOR (n:Event) ON (n.workspace_id, n.id);
CREATE INDEX event_human IF NOT EXISTS FOR (n:Event) ON (n.human_id, n.id);
