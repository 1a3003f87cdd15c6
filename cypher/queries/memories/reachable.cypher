// May the viewer open this memory?
MATCH (memory:Memory {id: $id}) WHERE {{ fence.reachable('memory') }}
RETURN memory.id AS id
