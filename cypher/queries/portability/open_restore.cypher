// Gives the restored nodes that were held back their labels, and finds the workspace's first admin.
CALL () {
  MATCH (node:Restoring) WHERE node.restore_labels IS NOT NULL
  SET node:$(node.restore_labels) REMOVE node.restore_labels
}
MATCH (store:Store {id: 'store'}) SET store.restore_opened = true
WITH store
MATCH (:Workspace {id: $workspace})<-[:IN_WORKSPACE]-(admin:User {role: 'admin', disabled: false})
RETURN admin.id AS id, admin.name AS name, EXISTS { (store)-[:OPERATED_BY]->() } AS has_operator
ORDER BY id LIMIT 1
