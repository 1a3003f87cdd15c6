// Waits for the writers of these principals and memories, in the order in which writers lock them.
CALL () { UNWIND $ids AS id MATCH (owner:Principal {id: id}) SET owner.wrote_at = owner.wrote_at }
CALL () { UNWIND $ids AS id MATCH (memory:Memory {id: id}) SET memory.locked_at = memory.locked_at }
