// Changes a human, and counts the admins who are left.
MATCH (user:Principal {id: $user}) SET user += $changes
RETURN COUNT {
  (:Principal {workspace_id: user.workspace_id, role: 'admin', disabled: false})
} AS admins
