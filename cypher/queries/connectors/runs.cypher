// Which runs has this connector had, newest first?
{% from 'connectors/run_view.cypher' import run_view %}
MATCH (:Connector {id: $id})-[:HAS_RUN]->(run) WHERE run.id < $cursor
RETURN {{ run_view('run') }} AS run ORDER BY run.run_id DESC LIMIT $limit
