// What happened in this workspace, or under this human, newest first?
{% set key = 'workspace_id' if 'workspace' in parts else 'human_id' %}
MATCH (event:Event) WHERE event.{{ key }} = $within AND event.id < $cursor
  AND ($actor IS NULL OR event.actor_id = $actor)
  AND ($action IS NULL OR event.name = $action)
  AND ($subject IS NULL OR $subject IN event.subject_ids)
WITH event ORDER BY event.{{ key }} DESC, event.id DESC LIMIT $limit
OPTIONAL MATCH (actor:Principal {id: event.actor_id})
RETURN event.id AS event_id, event.at AS at, event.name AS action, event.actor_id AS actor_id,
  coalesce(actor.name, event.actor_id) AS actor_name, event.human_id AS human_id,
  event.subject_ids AS subject_ids, event.detail AS detail
ORDER BY event_id DESC
