// Which memories does the viewer own, from $first on? Only the first may be asked for by version.
{% from 'memories/view.cypher' import view %}
MATCH (memory:Memory) WHERE memory.owner_id = $principal AND memory.id >= $first
  AND coalesce({{ fence.reachable('memory') }}, false)
WITH memory ORDER BY memory.owner_id, memory.id LIMIT $limit
MATCH (memory)-[:LATEST]->(latest)
LET number = CASE WHEN memory.id = $first AND $number > 0 THEN $number ELSE latest.number END
MATCH (version:Version {id: memory.id + ':' + toString(number)})
RETURN {{ view('memory', 'version', none) }} AS memory, version.entities AS entities,
  head([(memory)-[:IN_PROJECT]->(project) | project.name]) AS project
ORDER BY memory.memory_id
