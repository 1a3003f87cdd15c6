// Which session has this key?
MATCH (session:Session {key: $key}) RETURN session.id AS id
