// Sign-in links and signed-in browsers, and the orders in which the console's lists are read.
CREATE CONSTRAINT sign_in_hash IF NOT EXISTS FOR (n:SignIn) REQUIRE n.hash IS UNIQUE;

CREATE INDEX session_principal IF NOT EXISTS FOR (n:Session) ON (n.principal_id, n.id);
CREATE INDEX memory_created IF NOT EXISTS FOR (n:Memory) ON (n.owner_id, n.created_at, n.id);

// An index holds only the nodes that have all of its properties, so these cost other notes nothing.
CREATE INDEX article_owner IF NOT EXISTS FOR (n:Memory) ON (n.owner_id, n.id, n.is_article);
CREATE INDEX article_audience IF NOT EXISTS FOR (n:Memory) ON (n.audience, n.id, n.is_article);
CREATE INDEX working_owner IF NOT EXISTS FOR (n:Memory) ON (n.owner_id, n.id, n.working_in);
CREATE INDEX working_audience IF NOT EXISTS FOR (n:Memory) ON (n.audience, n.id, n.working_in);
