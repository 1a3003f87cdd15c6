// Which checkpoint has this key, or which did a principal save last in this project or in none?
{% if 'keyed' in parts %}
MATCH (checkpoint:Checkpoint {key: $key})
{% else %}
MATCH (checkpoint:Checkpoint) WHERE checkpoint.principal_id = $principal AND checkpoint.saved_at > 0
  AND coalesce(checkpoint.project_id = $project, true)
{% endif %}
RETURN checkpoint {.*} AS checkpoint ORDER BY checkpoint.saved_at DESC LIMIT $limit
