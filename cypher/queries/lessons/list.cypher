// Which notes that the viewer may open meet these filters, newest first or in another order?
{% from 'lessons/standing.cypher' import confidence %}
{% from 'lessons/view.cypher' import lesson %}
{% call fence.newest_reachable() %}
  memory.memory_class IN $classes
  AND ($status IS NULL OR memory.status = $status)
  AND ($min_enforcement IS NULL OR memory.enforcement >= $min_enforcement)
  AND EXISTS {
    MATCH (memory)-[:LATEST]->(latest)
    WHERE {{ fence.readable('latest', 'memory') }}
      AND ($kind IS NULL OR toLower(latest.memory_type) = toLower($kind))
      AND all(word IN $words WHERE
        toLower(latest.text) CONTAINS toLower(word) OR toLower(latest.title) CONTAINS toLower(word)
        OR toLower(latest.memory_type) CONTAINS toLower(word))
      {% if 'entity' in parts %}
      AND EXISTS { (latest)-[:HAS_PASSAGE*0..1]->()-[:ABOUT|MENTIONS]->(:Entity {id: $entity}) }
      {% endif %}
  }
{% endcall %}
{% if 'citations' in parts %}
LET rank = coalesce(memory.citations, 0)
{% elif 'enforcement' in parts %}
LET rank = coalesce(memory.enforcement, 0)
{% elif 'confidence' in parts %}
LET rank = round({{ confidence('memory') }}, 1)
{% else %}
LET rank = 0
{% endif %}
WITH memory, rank ORDER BY rank DESC, memory.id DESC SKIP $skip LIMIT $most
MATCH (memory)-[:LATEST]->(version)
WITH memory, version ORDER BY rank DESC, memory.id DESC
RETURN {{ lesson('memory', 'version') }}
