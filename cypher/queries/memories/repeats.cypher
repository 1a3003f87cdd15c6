// Which of this owner's current notes already say exactly one of these things?
UNWIND $fingerprints AS fingerprint
MATCH (version:Version {fingerprint: fingerprint})<-[:LATEST]-(memory)
WHERE memory.owner_id = $owner AND memory.status = 'active' AND memory.form = 'note'
RETURN fingerprint, memory.audience AS audience, min(memory.id) AS memory_id
