// The nodes of a restore that is under way, by their keys in its file.
CREATE CONSTRAINT restoring_key IF NOT EXISTS FOR (n:Restoring) REQUIRE n.restore_key IS UNIQUE;
