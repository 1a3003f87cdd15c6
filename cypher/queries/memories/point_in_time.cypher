// Which of one owner's long-term memories, among those the viewer may open, held at an instant?
{% from 'memories/view.cypher' import view %}
// By time of creation, so that the search starts at the instant and not at the newest memory.
MATCH (memory:Memory) USING INDEX memory:Memory(owner_id, created_at, id)
WHERE memory.owner_id = $owner AND memory.created_at <= $created AND memory.id IS NOT NULL
  AND coalesce((memory.created_at < $created OR memory.id < $cursor)
    AND {{ fence.reachable('memory') }}, false)
  AND memory.working_in IS NULL
  AND EXISTS { MATCH (memory)-[:HAS_VERSION]->(held) WHERE {{ fence.valid('held') }} }
WITH memory ORDER BY memory.owner_id DESC, memory.created_at DESC, memory.id DESC LIMIT $limit
MATCH (memory)-[:HAS_VERSION]->(version) WHERE {{ fence.valid('version') }}
RETURN {{ view('memory', 'version', '$characters') }} AS memory
ORDER BY memory.created_at DESC, memory.memory_id DESC
