// Which articles may the viewer open, newest first?
{% from 'articles/view.cypher' import view %}
{% macro wanted() %}
  memory.form = 'article' AND ($status IS NULL OR memory.status = $status)
  AND (memory.owner_id = $principal OR NOT $owned)
  AND ($repository IS NULL OR (memory.repository = $repository
    AND (memory.owner_id = $principal OR NOT $repository STARTS WITH '/')))
  AND EXISTS { MATCH (memory)-[:LATEST]->(shown) WHERE {{ fence.readable('shown', 'memory') }} }
{% endmacro %}
{% if 'ids' in parts %}
MATCH (memory:Memory) WHERE memory.id IN $ids
WITH memory WHERE memory.id < $cursor AND {{ fence.reachable('memory') }} AND {{ wanted() }}
{% else %}
{% call fence.newest_reachable(having='is_article') %} {{ wanted() }} {% endcall %}
{% endif %}
MATCH (memory)-[:LATEST]->(latest)
{{ view('memory', 'latest') }}
RETURN article ORDER BY article.article_id DESC LIMIT $limit
