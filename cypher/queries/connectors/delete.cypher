// Deletes a locked connector with its runs, unless one is reading the source.
MATCH (connector:Connector {id: $id})
LET runs = COLLECT { MATCH (connector)-[:HAS_RUN]->(run) RETURN run }
FOREACH (run IN runs | SET run.name = run.name)
FILTER none(run IN runs WHERE run.status = 'running')
FOREACH (run IN runs | DETACH DELETE run)
DETACH DELETE connector
RETURN true AS deleted
