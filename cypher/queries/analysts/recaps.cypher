// Which hand-offs has the viewer made or received?
{% from 'analysts/shown.cypher' import copied, fenced, link, named with context %}
MATCH (recap:Recap) USING INDEX recap:Recap(id)
WHERE recap.id < $cursor AND {{ fenced('$principal IN [recap.owner_id, recap.author_id]') }}
  AND EXISTS { (recap)-[:SUGGESTED_TO]->({workspace_id: $workspace}) }
WITH recap ORDER BY recap.id DESC LIMIT $limit
MATCH (recap)-[:SUGGESTED_BY]->(author)
RETURN recap.id AS cursor, [{
  key: recap.id, labels: ['Recap'], properties: recap {.id, .name, .context_ref, .created_at},
  links: [{{ link('SUGGESTED_BY', 'author.id') }}, {{ link('SUGGESTED_TO', 'recap.owner_id') }}]
    + COLLECT {
      MATCH (recap)-[offer:SUGGESTS]->(memory) WHERE {{ copied('memory') }}
      RETURN {{ link('SUGGESTS', 'memory.id', 'offer {.decision}') }}
    }
}, {{ named('author') }}] AS nodes
ORDER BY cursor DESC
