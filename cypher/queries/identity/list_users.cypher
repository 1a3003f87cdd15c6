// Which humans does this workspace have, newest first?
{% from 'folders/permits.cypher' import clearance_of %}
MATCH (user:Principal:User {workspace_id: $workspace}) WHERE user.id < $cursor
RETURN user.id AS user_id, user.name AS name, user.email AS email, user.role AS role,
  {{ clearance_of('user') }} AS clearance, user.disabled AS disabled, user.created_at AS created_at
ORDER BY user_id DESC LIMIT $limit
