// Lets the next restore begin.
MATCH (store:Store {id: 'store', restorer: $restorer}) REMOVE store.restorer, store.restorer_seen_at
