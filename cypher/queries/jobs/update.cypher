// Moves a job on, if this attempt still holds its lease.
MATCH (job:Job {id: $id})
SET job.updated_at = {{ clock.now() }}
WITH job WHERE job.attempt = $attempt AND job.state = 'running'
SET job += $properties, job.state = $state, job.due_at = job.updated_at + $due_in
RETURN job.id AS id
