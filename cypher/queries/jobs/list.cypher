// Which jobs does this workspace have, newest first?
MATCH (job:Job) WHERE job.id < $cursor AND job.workspace_id = $workspace
  AND ($state IS NULL OR job.state = $state)
RETURN job.id AS job_id, job.kind AS kind, job.state AS state, job.stage AS stage,
  job.subject_id AS subject_id, job.error AS error, job.created_at AS created_at,
  job.updated_at AS updated_at
ORDER BY job.id DESC LIMIT $limit
