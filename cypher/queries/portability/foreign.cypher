// Which of these ids is that of something which the store held before this restore?
{% for label in ['Workspace', 'Principal', 'Project', 'Folder', 'Memory', 'Entity', 'Session', 'SyncRun', 'Connector'] %}
MATCH (node:{{ label }}) WHERE node.id IN $ids AND NOT node:Restoring RETURN node.id AS id LIMIT 1
{{ 'UNION ALL' if not loop.last else '' }}
{% endfor %}
