// May this human open this memory, and does one of their agents own it?
MATCH (memory:Memory {id: $id})-[:OWNED_BY]->(:Agent {human_id: $principal})
WHERE {{ fence.reachable('memory') }}
RETURN memory.id AS id
