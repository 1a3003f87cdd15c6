// Locks the store's one restore, if it is still this process's, and says which model it embeds with.
MATCH (store:Store {id: 'store'}) SET store.locked_at = {{ clock.now() }}
WITH store WHERE store.restorer = $restorer
SET store.restorer_seen_at = store.locked_at
RETURN store.embedding_model AS embedding_model
