// Which possible contradictions await this viewer, newest first?
{% from 'contradictions/review.cypher' import sides, still_open %}
MATCH (review:Review) WHERE review.awaits = $principal AND review.id < $before
{{ sides() }}
WHERE {{ still_open() }} AND {{ fence.reachable('old') }} AND {{ fence.reachable('new') }}
RETURN review.id AS id, review.reason AS reason, review.created_at AS created_at,
  old.id AS old_id, new.id AS new_id, older.text AS old_text, newer.text AS new_text,
  new.owner_id AS author_id,
  head(COLLECT { MATCH (new)-[:OWNED_BY]->(author) RETURN author.name }) AS author_name
ORDER BY id DESC LIMIT $limit
