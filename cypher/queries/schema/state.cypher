// Which migrations has this database had, which model embedded it, and is it changing to another?
OPTIONAL MATCH (store:Store)
RETURN COLLECT { MATCH (migration:Migration) RETURN migration.number } AS migrations,
  store.embedding_model AS embedding_model, store.next_model AS next_model
