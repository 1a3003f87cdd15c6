// Which of one owner's long-term memories, among those the viewer may open, held at an instant?
{% from 'memories/view.cypher' import view %}
{% call fence.newest_reachable() %}
  memory.owner_id = $owner AND memory.working_in IS NULL
  AND EXISTS { MATCH (memory)-[:HAS_VERSION]->(held) WHERE {{ fence.valid('held') }} }
{% endcall %}
MATCH (memory)-[:HAS_VERSION]->(version) WHERE {{ fence.valid('version') }}
RETURN {{ view('memory', 'version', '$characters') }} AS memory ORDER BY memory.memory_id DESC
