// Locks a task, and says which run of it this agent has open, if any.
MATCH (task:Task {id: $task})
SET task.name = task.name
WITH task OPTIONAL MATCH (task)-[:HAS_RUN]->(run {agent_id: $agent, status: 'assigned'})
RETURN run.id AS run_id
