// Records the decision on some of a recap's memories, and returns their latest versions.
MATCH (:Recap {id: $id})-[link:SUGGESTS]->(memory)-[:LATEST]->(version)
WHERE memory.id IN $memory_ids
SET link.decision = $decision
FOREACH (_ IN CASE $decision WHEN 'rejected' THEN [1] ELSE [] END |
  SET memory.status = 'retracted', memory.changed_at = {{ clock.now() }},
    version.ended_as = 'retracted', version.ended_by = memory.owner_id,
    version.end_reason = 'The suggestion was rejected.')
RETURN version.id AS version_id ORDER BY memory.id
