// Which proposals await this human, newest first? One lapses with the wording that it showed,
// and when a human has confirmed the same by promoting the note.
MATCH (proposal:Proposal)
{% if 'one' in parts %}
WHERE proposal.id = $id AND proposal.human_id = $human
{% else %}
WHERE proposal.human_id = $human AND proposal.id < $cursor
{% endif %}
MATCH (proposal)-[:OF]->(memory {status: 'active'})-[:LATEST]->(version)
WHERE version.fingerprint = proposal.fingerprint
  AND NOT (memory.confirmed AND memory.memory_class = proposal.memory_class
    AND coalesce(memory.enforcement, 0) = coalesce(proposal.enforcement, 0))
MATCH (memory)-[:OWNED_BY]->(agent {id: proposal.proposed_by})
RETURN proposal {.id, .memory_class, .enforcement, .rationale, .created_at} AS proposal,
  memory.id AS memory_id, memory.scope AS scope, version.title AS title, version.text AS text,
  agent.id AS agent_id, agent.name AS agent_name
ORDER BY proposal.id DESC LIMIT $limit
