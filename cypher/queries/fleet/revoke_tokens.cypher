// Revokes an agent's live tokens, or those of one name, and returns them newest first.
LET now = {{ clock.now() }}
MATCH (:Principal {id: $agent})<-[:AUTHENTICATES]-(token)
WHERE token.revoked_at IS NULL AND token.expires_at > now AND ($name IS NULL OR token.name = $name)
SET token.revoked_at = now
RETURN token.id AS id, token.name AS name, token.expires_at AS expires_at ORDER BY id DESC
