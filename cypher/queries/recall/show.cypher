// What do these passages say, and whose are they?
{% from 'lessons/standing.cypher' import instructs, standing %}
UNWIND range(0, size($asked.ids) - 1) AS place
LET id = $asked.ids[place]
MATCH (node) WHERE elementId(node) = id
MATCH (memory:Memory {id: node.memory_id})
// A rule that bears on the query is to be honoured even if it ranks too low to be listed.
FILTER place < $listed OR {{ instructs('memory', 'node') }}
LET p = node {
  .audience, .valid_from, .valid_to, .memory_id, .form, .number, .title, .headings, .text,
  .occurred_at, .entity_ids, .about_ids
}
FILTER {{ fence.recallable('p') }}
// A note is shown whole unless it is long; an article, by the passage that was found.
LET whole = CASE WHEN node:Version THEN p.text WHEN p.form = 'note' THEN head(COLLECT {
  MATCH (node)<-[:HAS_PASSAGE]-(version) WHERE size(version.text) <= $whole RETURN version.text
}) END
LET held = memory {
  .scope, .owner_id, .memory_class, .enforcement, .confirmed, .vouched_by, .confidence,
  .evidence_at, .created_at
}
// One row is cheaper for the driver to read than many.
RETURN collect([id, {
  memory_id: p.memory_id, form: p.form, version: p.number, title: p.title,
  headings: CASE WHEN whole IS NULL THEN p.headings ELSE [] END,
  content: coalesce(whole, p.text), truncated: whole IS NULL,
  audience: p.audience, scope: held.scope, owner_user_id: held.owner_id,
  occurred_at: p.occurred_at,
  entity_ids: p.entity_ids, about_ids: p.about_ids,
  standing: {{ standing('held', 'p') }}
}]) AS memories
