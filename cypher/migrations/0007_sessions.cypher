// Sessions, and what a principal leaves for the next one: entries, threads and checkpoints.
CREATE CONSTRAINT session_key IF NOT EXISTS FOR (n:Session) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT thread_id IF NOT EXISTS FOR (n:Thread) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT checkpoint_key IF NOT EXISTS FOR (n:Checkpoint) REQUIRE n.key IS UNIQUE;

CREATE INDEX session_saved IF NOT EXISTS FOR (n:Session) ON (n.principal_id, n.saved_at);
CREATE INDEX session_name IF NOT EXISTS FOR (n:Session) ON (n.principal_id, n.name);
CREATE INDEX memory_written_in IF NOT EXISTS FOR (n:Memory) ON (n.written_in, n.id);
CREATE INDEX entry_principal IF NOT EXISTS FOR (n:Entry) ON (n.principal_id, n.kind, n.id);
CREATE INDEX thread_principal IF NOT EXISTS FOR (n:Thread) ON (n.principal_id, n.status, n.id);
CREATE INDEX checkpoint_principal IF NOT EXISTS FOR (n:Checkpoint) ON (n.principal_id, n.saved_at);
