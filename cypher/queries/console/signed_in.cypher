// Which token does this browser stand for?
MATCH (browser:SignIn {hash: $hash, name: 'browser'})-[:STANDS_FOR]->(token)
WHERE browser.expires_at > {{ clock.now() }}
RETURN token.id AS token_id
