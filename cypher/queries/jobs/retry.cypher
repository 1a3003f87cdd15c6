// Queues a failed job again.
MATCH (job:Job {id: $id, workspace_id: $workspace})
SET job.updated_at = {{ clock.now() }}
WITH job, job.state AS state
FOREACH (_ IN CASE state WHEN 'failed' THEN [1] ELSE [] END |
  SET job.state = 'queued', job.due_at = job.updated_at, job.failures = 0, job.error = null)
RETURN state
