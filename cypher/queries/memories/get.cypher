// What does this memory say: in its latest version, a numbered one, or the one valid at an instant?
{% from 'memories/view.cypher' import view %}
MATCH (memory:Memory {id: $id}) WHERE {{ fence.reachable('memory') }}
{% if 'number' in parts %}
MATCH (memory)-[:HAS_VERSION]->(version {number: $number})
{% elif 'instant' in parts %}
MATCH (memory)-[:HAS_VERSION]->(version) WHERE {{ fence.valid('version') }}
{% else %}
MATCH (memory)-[:LATEST]->(version)
{% endif %}
FILTER {{ fence.readable('version', 'memory') }}
RETURN {{ view('memory', 'version', none) }} AS memory,
  COLLECT {
    MATCH (version)-[:HAS_PASSAGE*0..1]->()-[:ABOUT|MENTIONS]->(entity)
    RETURN DISTINCT entity.id LIMIT $most_entities
  } AS entity_ids,
  head(COLLECT {
    MATCH (job:Job {subject_id: $id, state: 'failed'}) WHERE memory.owner_id = $principal
    RETURN job.error ORDER BY job.id DESC
  }) AS job_error
