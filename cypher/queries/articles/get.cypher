// What does this article say, if the viewer may open it?
{% from 'articles/view.cypher' import view %}
MATCH (memory:Memory {id: $id, form: 'article'})-[:LATEST]->(latest)
WHERE {{ fence.reachable('memory') }} AND {{ fence.readable('latest', 'memory') }}
{{ view('memory', 'latest') }}
RETURN article, latest.text AS content
