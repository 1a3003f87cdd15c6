// Which observations that may expire have faded, with no evidence or recall for a long time?
{% from 'lessons/standing.cypher' import DAY, confidence, evidence_at %}
{% macro has_faded() -%}
memory.fades = true AND memory.status = 'active' AND {{ confidence('memory') }} < $confidence
  AND {{ evidence_at('memory') }} < since AND coalesce(memory.recalled_at, 0) < since
{%- endmacro %}
LET since = {{ clock.now() }} - $days * {{ DAY }}
MATCH (memory:Memory) WHERE NOT memory:Restoring AND {{ has_faded() }}
WITH memory, since ORDER BY memory.id LIMIT $limit
// Writing takes the lock, so the second look sees a citation or promotion that has just come.
SET memory.locked_at = {{ clock.now() }}
WITH memory, since WHERE {{ has_faded() }}
MATCH (memory)-[:OWNED_BY]->(owner)
RETURN memory.workspace_id AS workspace_id, owner.human_id AS human_id, collect(memory.id) AS ids
