// Which of a run's recommended and used memories may the viewer recall now?
MATCH (:TaskRun {id: $id})-[edge:RECOMMENDED|USED]->(memory:Memory {status: 'active'})
WHERE {{ fence.reachable('memory') }}
MATCH (memory)-[:HAS_VERSION]->(version) WHERE {{ fence.valid('version') }}
RETURN type(edge) AS link, memory.id AS memory_id, version.title AS title,
  version.memory_type AS kind, left(version.text, $characters) AS preview
ORDER BY link, edge.rank, memory_id
