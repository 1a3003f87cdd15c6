// Does the very same hand-off already wait, undecided, in this inbox?
MATCH (recap:Recap) WHERE recap.owner_id = $owner AND recap.id IS NOT NULL
  AND recap.fingerprint = $fingerprint
MATCH (recap)-[:SUGGESTS]->(memory)
WITH recap, memory ORDER BY memory.id
WITH recap, collect(memory) AS memories
WHERE all(memory IN memories WHERE memory.status = 'suggested')
RETURN recap.id AS recap_id, [memory IN memories | memory.id] AS memory_ids,
  recap.owner_id AS owner_user_id, recap.context_ref AS context_ref
