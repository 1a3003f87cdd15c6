// Grants and hand-offs.
CREATE CONSTRAINT grant_id IF NOT EXISTS FOR (n:Grant) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT grant_key IF NOT EXISTS FOR (n:Grant) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT recap_id IF NOT EXISTS FOR (n:Recap) REQUIRE n.id IS UNIQUE;

CREATE INDEX recap_owner IF NOT EXISTS FOR (n:Recap) ON (n.owner_id, n.id);
