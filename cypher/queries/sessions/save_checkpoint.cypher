// Saves a task's checkpoint in place of its last.
MATCH (principal:Principal {id: $checkpoint.principal_id})
MERGE (checkpoint:Checkpoint {key: $checkpoint.key})
SET checkpoint = $checkpoint, checkpoint.saved_at = {{ clock.now() }}
MERGE (checkpoint)-[:HELD_BY]->(principal)
RETURN checkpoint {.*} AS checkpoint
