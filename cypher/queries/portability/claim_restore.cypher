// Takes over the store's one restore, unless another process has worked on it within $idle.
MATCH (store:Store {id: 'store'}) SET store.locked_at = {{ clock.now() }}
WITH store
WHERE store.restorer IS NULL OR store.restorer = $restorer
  OR store.restorer_seen_at < store.locked_at - $idle
SET store.restorer = $restorer, store.restorer_seen_at = store.locked_at
RETURN coalesce(store.restore_opened, false) AS opened
