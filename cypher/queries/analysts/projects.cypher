// Which projects has the workspace? Every member sees them all.
{% from 'analysts/shown.cypher' import link with context %}
MATCH (:Workspace {id: $workspace})<-[:IN_WORKSPACE]-(project:Project) WHERE project.id < $cursor
WITH project ORDER BY project.id DESC LIMIT $limit
RETURN project.id AS cursor, [{
  key: project.id, labels: ['Project'], properties: project {.id, .name, .repo_url, .created_at},
  links: [{{ link('IN_WORKSPACE', '$workspace') }}]
}] AS nodes
