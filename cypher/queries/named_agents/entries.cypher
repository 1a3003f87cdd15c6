// What has this session noted, what was the last handoff here, and what came after it?
{% import 'sessions/anchors.cypher' as anchors %}
{% set in_session = 'EXISTS { (entry)-[:IN_SESSION]->(:Session {id: $session}) }' %}
LET handoff = head({% call anchors.newest_entries('summary', 1) %} true {% endcall %})
LET since = coalesce(handoff.entry_id, '')
RETURN handoff, COLLECT {
    MATCH (:Session {id: $session})<-[:IN_SESSION]-(entry:Entry {kind: 'note'})
    RETURN entry {.text, .created_at} ORDER BY entry.id DESC LIMIT $limit
  } AS own_notes,
  {% call anchors.newest_entries('note', '$limit') %}
    entry.id > since AND NOT {{ in_session }}
  {% endcall %} AS notes,
  head({% call anchors.newest_entries('state', 1) %} entry.id > since {% endcall %}) AS state
