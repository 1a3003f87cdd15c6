// Sign-in links and signed-in browsers, and the order in which sessions are listed.
CREATE CONSTRAINT sign_in_hash IF NOT EXISTS FOR (n:SignIn) REQUIRE n.hash IS UNIQUE;

CREATE INDEX session_principal IF NOT EXISTS FOR (n:Session) ON (n.principal_id, n.id);
