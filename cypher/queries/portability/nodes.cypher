// Which nodes does a workspace hold, and how many relationships that are exported meet each?
{% from 'portability/members.cypher' import members %}
{{ members(parts[0]) }}
RETURN elementId(node) AS key, labels(node) AS labels, properties(node) AS properties,
  COUNT { (node)-[link]-() WHERE NOT type(link) IN $left_out } AS degree
