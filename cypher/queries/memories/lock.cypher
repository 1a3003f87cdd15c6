// Makes the writers of one memory take turns.
MATCH (memory:Memory {id: $id}) SET memory.locked_at = {{ clock.now() }}
