// How does this note stand? Not fenced.
{% from 'lessons/standing.cypher' import shown %}
MATCH (memory:Memory {id: $id})
RETURN memory {
  memory_id: memory.id, .status, fades: memory.fades IS NOT NULL, {{ shown('memory') }}
} AS memory
