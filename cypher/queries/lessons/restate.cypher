// Files a locked memory that is already out of recall under another such status.
MATCH (memory:Memory {id: $id}) SET memory.status = $status, memory.changed_at = {{ clock.now() }}
