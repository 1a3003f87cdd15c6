// Which memories that the viewer may recall were created last?
{% from 'memories/view.cypher' import view %}
{% call fence.newest_reachable(own=false) %}
  EXISTS { MATCH (memory)-[:LATEST]->(latest) WHERE {{ fence.valid('latest') }} }
{% endcall %}
MATCH (memory)-[:LATEST]->(version)
RETURN {{ view('memory', 'version', '$characters') }} AS memory,
  CASE WHEN memory.owner_id = $principal THEN coalesce(memory.recalls, 0) END AS access_count
ORDER BY memory.memory_id DESC
