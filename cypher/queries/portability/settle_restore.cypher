// Keeps, or else deletes, a batch of what a restore has added, and says whether there was any.
MATCH (store:Store {id: 'store'})
{% if 'keep' in parts %}
CALL () {
  MATCH (node:Restoring) WITH node LIMIT $limit
  REMOVE node:Restoring, node.restore_key
  RETURN count(*) AS settled
}
{% else %}
// Relationships go first, as one node can have too many for a transaction.
CALL () {
  MATCH (:Restoring)-[link]->() WITH link LIMIT 10 * $limit
  DELETE link
  RETURN count(*) AS links
}
CALL (links) {
  FILTER links = 0
  MATCH (node:Restoring) WITH node LIMIT $limit
  DETACH DELETE node
  RETURN count(*) AS nodes
}
LET settled = links + nodes
{% endif %}
SET store.restore_opened = CASE WHEN settled > 0 THEN store.restore_opened END
RETURN settled
