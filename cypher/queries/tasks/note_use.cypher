// Replaces what a locked run used with those of these memories that the viewer may open.
MATCH (run:TaskRun {id: $id})
SET run.use_stated = true
CALL (run) { MATCH (run)-[old:USED]->() DELETE old }
MATCH (memory:Memory) WHERE memory.id IN $ids AND {{ fence.reachable('memory') }}
CREATE (run)-[:USED]->(memory)
RETURN memory.id AS id
