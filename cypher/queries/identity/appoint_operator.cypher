// Makes a user the store's operator.
MATCH (store:Store), (user:Principal {id: $user})
CREATE (store)-[:OPERATED_BY]->(user) SET user.operator = true
