// Notes which version of each article this job is to ingest, in place of any earlier one.
UNWIND $versions AS version
MATCH (memory:Memory {id: version[0]})
SET memory.awaited = version[1], memory.ingestion_job = $job, memory.status = 'active'
