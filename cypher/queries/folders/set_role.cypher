// Gives or takes a role in the last folder of a lineage, and lists those held further up.
MATCH (member:Principal {id: $member}), (folder:Folder {id: $lineage[-1]})
LET had = EXISTS { (member)-[:HAS_ROLE]->(folder) }
CALL (member, folder) { MATCH (member)-[old:HAS_ROLE]->(folder) DELETE old }
CALL (member, folder) { FILTER $role IS NOT NULL CREATE (member)-[:HAS_ROLE {role: $role}]->(folder) }
RETURN had, COLLECT {
  MATCH (member)-[held:HAS_ROLE]->(higher) WHERE higher.id IN $lineage[..-1]
  RETURN {role: held.role, path: higher.path}
} AS above
