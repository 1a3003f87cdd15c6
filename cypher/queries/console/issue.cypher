// Lets a link or a browser stand for a token for a while, and clears away the token's expired ones.
MATCH (token:Token {id: $token})
LET now = {{ clock.now() }}
CALL (token, now) {
  MATCH (token)<-[:STANDS_FOR]-(old:SignIn) WHERE old.expires_at <= now DETACH DELETE old
}
CREATE (issued:SignIn {hash: $hash, name: $kind, expires_at: now + $lasts})-[:STANDS_FOR]->(token)
RETURN issued.expires_at AS expires_at
