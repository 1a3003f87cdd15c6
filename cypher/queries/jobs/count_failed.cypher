// How many jobs have failed, in every workspace?
MATCH (job:Job {state: 'failed'})
RETURN count(job) AS jobs
