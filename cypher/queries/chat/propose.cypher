// Records a call that waits for consent, and clears away some that have expired.
LET now = {{ clock.now() }}
CALL (now) {
  MATCH (stale:Confirmation) WHERE stale.expires_at < now
  WITH stale LIMIT 10
  DELETE stale
}
CREATE (confirmation:Confirmation {
  id: $id, name: $tool, token_id: $token, seal: $seal, expires_at: now + $lifetime, spent: 0
})
RETURN confirmation.id AS confirmation_id, confirmation.expires_at AS expires_at
