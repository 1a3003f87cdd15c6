// What is this review of the viewer's about, and how does it stand?
{% from 'contradictions/review.cypher' import sides, still_open %}
MATCH (review:Review {id: $id, owner_id: $principal})
{{ sides() }}
WHERE {{ fence.reachable('old') }} AND {{ fence.reachable('new') }}
RETURN old.id AS old_id, new.id AS new_id, new.owner_id AS new_owner_id, review.kept AS kept,
  {{ still_open() }} AS is_open
