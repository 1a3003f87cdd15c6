// Takes one due job. A running job falls due when its lease ends; a finished one has no due time.
LET now = {{ clock.now() }}
MATCH (job:Job) WHERE job.due_at <= now AND job.kind IN $kinds
WITH job, now ORDER BY job.due_at LIMIT 1
// Writing takes the lock, so the second look sees what a faster worker did.
SET job.updated_at = now
WITH job, now WHERE job.due_at <= now
SET job.state = 'running', job.due_at = now + $lease, job.attempt = job.attempt + 1
RETURN job.id AS id, job.kind AS kind, job.workspace_id AS workspace_id,
  job.subject_id AS subject_id, job.payload AS payload, job.attempt AS attempt,
  job.failures AS failures, coalesce(job.outages, 0) AS outages,
  coalesce(job.written, false) AS written
