// Which relationships start at a workspace's nodes?
{% from 'portability/members.cypher' import members %}
{{ members(parts[0]) }}
MATCH (node)-[link]->(target) WHERE NOT type(link) IN $left_out
RETURN type(link) AS type, elementId(node) AS source, elementId(target) AS target,
  properties(link) AS properties
