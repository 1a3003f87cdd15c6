// Deletes jobs that were done long ago.
LET oldest = {{ clock.now() }} - $age
MATCH (job:Job {state: 'done'}) WHERE job.updated_at < oldest
CALL (job) { DETACH DELETE job } IN TRANSACTIONS OF 5000 ROWS
