// Which migrations has this database had, and which model embedded it?
RETURN COLLECT { MATCH (migration:Migration) RETURN migration.number } AS migrations,
  head(COLLECT { MATCH (store:Store) RETURN store.embedding_model }) AS embedding_model
