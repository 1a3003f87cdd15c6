// Puts what a session has just asked, recalled and revised ahead of what it did before.
MATCH (session:Session {id: $id})
SET {% for list in ('queries', 'recalled_ids', 'revised_ids') -%}
  session.{{ list }} = (${{ list }} + [x IN session.{{ list }} WHERE NOT x IN ${{ list }}])[..$kept]
  {{- ',' if not loop.last }}
{% endfor %}
