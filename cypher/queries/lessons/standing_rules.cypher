// Which rules is the viewer to honour under its anchors, strongest first?
{% from 'lessons/standing.cypher' import INSTRUCTION_ENFORCEMENT, instructs %}
CALL () {
  UNWIND $audiences AS audience
  MATCH (memory:Memory)
  WHERE memory.audience = audience AND memory.enforcement >= {{ INSTRUCTION_ENFORCEMENT }}
  RETURN memory
  UNION
  UNWIND $borrowed AS id MATCH (memory:Memory {id: id}) RETURN memory
}
MATCH (memory)-[:LATEST]->(version)
WHERE {{ fence.reachable('memory') }} AND {{ instructs('memory', 'version') }}
RETURN memory.id AS memory_id, version.title AS title, left(version.text, $characters) AS content,
  memory.enforcement AS enforcement
ORDER BY enforcement DESC, memory_id DESC LIMIT $limit
