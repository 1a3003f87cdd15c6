// Which nodes have a vector, and of what text? Passages come in the order of their versions.
{% if 'gaps' in parts %}
MATCH (node:Gap) LET version = null
{% else %}
MATCH (version:Version) WHERE version.id > $cursor
MATCH (version)-[:HAS_PASSAGE*0..1]->(node:Passage)
{% endif %}
RETURN version.id AS version, elementId(node) AS key, labels(node) AS labels,
  node {.text, .title, .headings, .question} AS properties
{{ 'ORDER BY version' if 'gaps' not in parts else '' }}
