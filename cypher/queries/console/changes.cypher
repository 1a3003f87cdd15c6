// When did the caller's newest memories, and those that recent events name, begin and end?
CALL () {
  MATCH (memory:Memory) WHERE memory.owner_id = $principal AND memory.id < '~'
  RETURN memory ORDER BY memory.owner_id DESC, memory.id DESC LIMIT $limit
  UNION
  MATCH (event:Event) WHERE event.human_id = $human AND event.id < '~'
  WITH event ORDER BY event.human_id DESC, event.id DESC LIMIT $events
  UNWIND event.subject_ids[..3] AS id
  MATCH (memory:Memory {id: id}) USING INDEX memory:Memory(id) WHERE memory.owner_id = $principal
  RETURN memory
}
FILTER memory.working_in IS NULL
MATCH (memory)-[:HAS_VERSION]->(version) WHERE version.valid_to > 0
LET rewritten = EXISTS {
  MATCH (version)<-[:SUPERSEDES]-(next)<-[:HAS_VERSION]-(memory)
  WHERE next.valid_from = version.valid_to
}
UNWIND [{at: version.valid_from, change: version.change, by: version.decided_by}]
  + CASE WHEN version.valid_to < {{ FOREVER }} AND NOT rewritten
    THEN [{at: version.valid_to, change: version.ended_as, by: version.ended_by}] ELSE [] END AS step
WITH memory, version, step ORDER BY step.at DESC, memory.id LIMIT $limit
OPTIONAL MATCH (decider:Principal {id: step.by})
RETURN step.at AS at, memory.id AS memory_id, version.number AS version, version.name AS caption,
  step.change AS change, step.by AS decided_by, decider.name AS decided_by_name
ORDER BY at DESC, memory_id
