// Which memories did a run use: those stated, or else those recommended?
MATCH (run:TaskRun {id: $id})-[edge:RECOMMENDED|USED]->(memory)
WHERE type(edge) = CASE WHEN run.use_stated THEN 'USED' ELSE 'RECOMMENDED' END
RETURN memory.id AS id
