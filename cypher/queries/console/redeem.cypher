// Uses a link up. Which token did it stand for, if it was still good?
MATCH (link:SignIn {hash: $hash, name: 'link'})-[:STANDS_FOR]->(token)
// The count is read under the node's lock, so only one of two racing browsers sees 1.
SET link.uses = coalesce(link.uses, 0) + 1
WITH link, token WHERE link.uses = 1 AND link.expires_at > {{ clock.now() }}
RETURN token.id AS token_id
