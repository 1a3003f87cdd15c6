// Counts the times that these memories were recalled.
LET now = {{ clock.now() }}
UNWIND $accesses AS access
MATCH (memory:Memory {id: access[0]})
SET memory.recalled_at = now
SET memory.recalls = coalesce(memory.recalls, 0) + access[1]
