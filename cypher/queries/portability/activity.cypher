// What has changed a workspace so far, and is a job changing it now?
LET now = {{ clock.now() }}
OPTIONAL MATCH (job:Job {workspace_id: $workspace})
WITH sum(job.attempt) AS attempts,
  count(CASE WHEN job.state = 'running' AND job.due_at > now THEN job END) AS running
RETURN attempts, running,
  COUNT { (event:Event {workspace_id: $workspace}) WHERE event.id IS NOT NULL } AS events
