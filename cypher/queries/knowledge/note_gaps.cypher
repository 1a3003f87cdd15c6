// Erases the questions that have found an answer or grown old, and counts those that found none.
LET now = {{ clock.now() }}
CALL () { UNWIND $closed AS id MATCH (gap:Gap {id: id}) DELETE gap }
CALL (now) { MATCH (gap:Gap) WHERE gap.asked_at < now - $age WITH gap LIMIT 1000 DELETE gap }
UNWIND $gaps AS new
MERGE (gap:Gap {id: new.id})
ON CREATE SET gap = new, gap.name = 'Gap', gap.count = 0
SET gap.count = gap.count + 1, gap.asked_at = now,
  gap.reported_to = coalesce(new.reported_to, gap.reported_to)
