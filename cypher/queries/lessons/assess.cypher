// Gives a locked note a new standing, and keeps who decided that and why.
{% from 'lessons/standing.cypher' import confidence %}
MATCH (memory:Memory {id: $id})
// Taken before the class changes, since the class sets the rate of decay.
LET confidence = coalesce($confidence, {{ confidence('memory') }}), now = {{ clock.now() }}
SET memory += $standing, memory.confidence = confidence, memory.evidence_at = now
CREATE (memory)<-[:OF]-(:Assessment {
  name: $action, at: now, decided_by: $decided_by, rationale: $rationale,
  memory_class: memory.memory_class, enforcement: memory.enforcement,
  confidence: round(confidence, 1)
})
