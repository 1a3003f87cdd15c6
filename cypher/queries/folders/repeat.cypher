// Has this author already captured exactly this here, and is it still served or under review?
MATCH (draft:Version {fingerprint: $fingerprint})<-[:HAS_VERSION]-(memory)
WHERE memory.audience = $audience AND draft.decided_by = $author AND draft.review IS NOT NULL
  AND (draft.awaiting_in IS NOT NULL OR draft.valid_to = {{ FOREVER }})
  AND draft.tags = $tags AND coalesce(draft.memory_type, '') = coalesce($kind, '')
RETURN memory.id AS memory_id, draft.number AS version ORDER BY memory_id LIMIT 1
