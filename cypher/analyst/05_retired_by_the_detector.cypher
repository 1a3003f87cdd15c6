// What the detector retired
// Notes that left recall because a newer one contradicted them. Their owner can revert each.
MATCH (retired:Version {ended_by: 'detector'})
OPTIONAL MATCH (retired)<-[:SUPERSEDES {decided_by: 'detector'}]-(successor)
RETURN retired.text AS retired, successor.text AS replaced_by, retired.end_reason AS why,
  toString(datetime({epochMillis: retired.valid_to / 1000})) AS at, retired.memory_id AS memory_id
ORDER BY at DESC LIMIT 1000
