// What are a principal's newest diary notes under these anchors?
{% import 'sessions/anchors.cypher' as anchors %}
RETURN {% call anchors.newest_entries('note', '$limit') %}
  ($name IS NULL OR entry.session_name = $name)
{% endcall %} AS entries
