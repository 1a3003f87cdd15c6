// Which observations in view have helped often enough to be worth promoting, most proven first?
{% from 'lessons/view.cypher' import lesson %}
MATCH (memory:Memory)
WHERE memory.workspace_id = $workspace AND memory.successes >= $successes
  AND toFloat(memory.successes) / memory.citations >= $share
  AND memory.memory_class = 'OBSERVATION' AND memory.status = 'active'
  AND {{ fence.reachable('memory') }}
WITH memory ORDER BY memory.successes DESC, memory.id DESC LIMIT $limit
MATCH (memory)-[:LATEST]->(version)
WITH memory, version ORDER BY memory.successes DESC, memory.id DESC
RETURN {{ lesson('memory', 'version') }}
