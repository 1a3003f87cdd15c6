// Uses up a token's live confirmation; of two requests at once, only one gets a row.
MATCH (confirmation:Confirmation {id: $id})
WHERE confirmation.token_id = $token AND confirmation.expires_at > {{ clock.now() }}
  AND ($seal IS NULL OR confirmation.seal = $seal)
// Neo4j takes the lock before it reads a property that it is about to increment.
SET confirmation.spent = confirmation.spent + 1
FILTER confirmation.spent = 1
RETURN confirmation.id AS id
