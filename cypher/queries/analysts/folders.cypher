// In which folders has the viewer a role?
{% from 'analysts/shown.cypher' import fenced, link with context %}
MATCH (folder:Folder {workspace_id: $workspace})
WHERE folder.id < $cursor AND {{ fenced('folder.id IN $folders') }}
WITH folder ORDER BY folder.id DESC LIMIT $limit
RETURN folder.id AS cursor, [{
  key: folder.id, labels: ['Folder'],
  properties: folder {.id, .name, .path, .default_classification},
  links: [(folder)-[:IN_FOLDER]->(parent) WHERE {{ fenced('parent.id IN $folders') }}
    | {{ link('IN_FOLDER', 'parent.id') }}]
}] AS nodes
