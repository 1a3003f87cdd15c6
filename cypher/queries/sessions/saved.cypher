// Which of a principal's sessions under these anchors saved a handoff last?
{% if 'named' in parts %}
MATCH (session:Session {principal_id: $principal, name: $name}) WHERE session.saved_at IS NOT NULL
{% else %}
MATCH (session:Session) WHERE session.principal_id = $principal AND session.saved_at > 0
  AND (coalesce($project, $context) IS NULL OR session.anchors = []
    OR $project IN session.anchors OR $context IN session.anchors)
{% endif %}
RETURN session.id AS id, session.name AS session_id, session.started_at AS started_at,
  session.saved_at AS updated_at, session.ended_at AS ended_at, session.items AS items
ORDER BY session.principal_id DESC, session.saved_at DESC LIMIT $limit
