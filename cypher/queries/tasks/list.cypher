// Which tasks has this human registered, newest first, and how do their latest runs stand?
MATCH (task:Task)
WHERE task.created_by = $creator AND task.id {{ '= $id' if 'one' in parts else '< $cursor' }}
WITH task ORDER BY task.created_by DESC, task.id DESC LIMIT $limit
RETURN task.id AS task_id, task.name AS title, task.description AS description,
  task.project_id AS project_id, task.context_id AS context_id, task.created_at AS created_at,
  COLLECT {
    MATCH (task)-[:HAS_RUN]->(run)
    RETURN run {run_id: run.id, .agent_id, .status, .verdict} ORDER BY run.id DESC LIMIT $runs
  } AS runs
ORDER BY task_id DESC
