// How many jobs are due or running?
LET now = {{ clock.now() }}
MATCH (job:Job) WHERE job.due_at IS NOT NULL AND (job.state = 'running' OR job.due_at <= now)
RETURN count(job) AS pending
