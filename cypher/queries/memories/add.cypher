// Adds one owner's memories, and returns each quota that they would break.
MATCH (owner:Principal {id: $owner})
SET owner.memory_count = owner.memory_count + size($memories)
LET now = {{ clock.now() }}
CALL (owner, now) {
  UNWIND $memories AS new
  CREATE (memory:Memory)-[:OWNED_BY]->(owner)
  SET memory = new, memory.created_at = now, memory.changed_at = now, memory.versions = 0,
    memory.is_article = CASE new.form WHEN 'article' THEN true END
  CALL (memory, new) {
    MATCH (project:Project {id: new.project_id}) CREATE (memory)-[:IN_PROJECT]->(project)
  }
  CALL (memory, new) {
    MATCH (session:Session {id: new.strand}) CREATE (memory)-[:IN_SESSION]->(session)
  }
}
MATCH (owner)-[:OWNED_BY*0..2]->(limited) WHERE limited.max_memories IS NOT NULL
// The lock makes the agents under one quota take turns to be counted.
SET limited.counted_at = now
WITH limited
MATCH (member:Principal {workspace_id: limited.workspace_id})
WHERE limited.id IN [member.id, member.owner_id, member.human_id]
WITH limited, sum(member.memory_count) AS held WHERE held > limited.max_memories
RETURN limited.name AS name, limited.max_memories AS max_memories
