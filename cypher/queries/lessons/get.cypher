// Which memories that the viewer may open have an id that starts so, and how was each assessed?
{% from 'lessons/view.cypher' import lesson %}
{% call fence.newest_reachable() %}
  memory.id >= $prefix
  AND EXISTS { MATCH (memory)-[:LATEST]->(latest) WHERE {{ fence.readable('latest', 'memory') }} }
{% endcall %}
MATCH (memory)-[:LATEST]->(version)
RETURN {{ lesson('memory', 'version') }}, version.entities AS entities, COLLECT {
  MATCH (memory)<-[:OF]-(made:Assessment)
  RETURN made {
    action: made.name, .at, .decided_by, .memory_class, .enforcement, .confidence, .rationale
  } ORDER BY made.at DESC LIMIT $most_assessments
} AS assessments
