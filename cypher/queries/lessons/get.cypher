// Which memories that the viewer may open have an id that starts so, and how was each assessed?
{% from 'lessons/view.cypher' import lesson %}
MATCH (memory:Memory)
WHERE memory.id STARTS WITH $prefix AND {{ fence.reachable('memory') }}
  AND EXISTS { MATCH (memory)-[:LATEST]->(latest) WHERE {{ fence.readable('latest', 'memory') }} }
WITH memory ORDER BY memory.id LIMIT 2
MATCH (memory)-[:LATEST]->(version)
RETURN {{ lesson('memory', 'version') }}, version.entities AS entities, COLLECT {
  MATCH (memory)<-[:OF]-(made:Assessment)
  RETURN made {
    action: made.name, .at, .decided_by, .memory_class, .enforcement, .confidence, .rationale
  } ORDER BY made.at DESC LIMIT $most_assessments
} AS assessments
