// Erases a task and its runs.
MATCH (task:Task {id: $id})
SET task.name = task.name
WITH task MATCH (task)-[:HAS_RUN*0..1]->(node)
DETACH DELETE node
