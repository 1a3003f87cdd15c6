// Notes that a token is in use.
MATCH (token:Token {id: $token}) SET token.last_used_at = $now
