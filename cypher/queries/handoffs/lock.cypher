// Makes the decisions on one recap take turns.
MATCH (recap:Recap {id: $id, owner_id: $caller}) SET recap.reviewed_at = {{ clock.now() }}
