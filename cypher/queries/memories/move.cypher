// Gives a memory another audience, wherever an index holds a copy of it.
MATCH (memory:Memory {id: $id}) SET memory += $home, memory.changed_at = {{ clock.now() }}
WITH memory MATCH (memory)-[:HAS_VERSION]->()-[:HAS_PASSAGE*0..1]->(passage:Passage)
SET passage.audience = memory.audience
WITH passage MATCH (passage)-[link:ABOUT|MENTIONS]->(entity)
SET link.slot = passage.audience + entity.id
