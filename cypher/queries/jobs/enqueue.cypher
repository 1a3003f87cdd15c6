// Queues a job.
LET now = {{ clock.now() }}
CREATE (:Job {
  id: $id, name: $kind, kind: $kind, workspace_id: $workspace, subject_id: $subject,
  payload: $payload, state: 'queued', created_at: now, updated_at: now, due_at: now + $delay,
  attempt: 0, failures: 0
})
