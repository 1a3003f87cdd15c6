// Records how each memory in view served one piece of work, and says which citations were news.
{% from 'lessons/standing.cypher' import confidence %}
UNWIND $citations AS new
MATCH (memory:Memory {id: new.memory_id}) WHERE {{ fence.reachable('memory') }}
// The lock comes first, so that a retry sees its original.
SET memory.locked_at = {{ clock.now() }}
WITH memory, new
OPTIONAL MATCH (old:Citation {id: new.id})
LET is_news = old IS NULL OR old.influence <> $verdict.influence OR old.outcome <> $verdict.outcome
LET citations = coalesce(memory.citations, 0) + toInteger(old IS NULL),
  successes = coalesce(memory.successes, 0) + toInteger($verdict.succeeded)
    - toInteger(coalesce(old.succeeded, false)),
  confidence = {{ confidence('memory') }}
CALL (memory, new, is_news, citations, successes, confidence) {
  FILTER is_news
  MERGE (citation:Citation {id: new.id})
  ON CREATE SET citation.cited_by = $principal
  MERGE (citation)-[:OF]->(memory)
  SET citation += $verdict, citation.at = memory.locked_at,
    memory.citations = citations, memory.successes = successes
  FILTER memory.memory_class <> 'FACT' AND $verdict.influence <> 'unused'
  SET memory.confidence = confidence + $pull * ($towards - confidence),
    memory.evidence_at = memory.locked_at
}
RETURN memory.id AS memory_id, is_news
