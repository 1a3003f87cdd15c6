// Makes the detector take turns with the writers of these notes: owners first, as a write does.
LET now = {{ clock.now() }}
CALL (now) {
  UNWIND $owners AS id MATCH (owner:Principal {id: id}) SET owner.wrote_at = now
}
UNWIND $ids AS id MATCH (memory:Memory {id: id}) SET memory.locked_at = now
