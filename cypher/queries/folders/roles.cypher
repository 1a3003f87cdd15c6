// Who has a role in these folders: anyone in those overseen, else the caller and their agents?
{% from 'folders/permits.cypher' import clearance_of, role_of %}
MATCH (folder:Folder)<-[held:HAS_ROLE|SCOPED_TO]-(holder:Principal)
WHERE folder.id IN $folders AND (folder.id IN $overseen OR holder.human_id = $caller)
  AND ($member IS NULL OR holder.id = $member) AND holder.id + folder.id < $cursor
  AND (holder.kind <> 'integration' OR EXISTS {
    (holder)<-[:AUTHENTICATES]-(token)
    WHERE token.revoked_at IS NULL AND token.expires_at > {{ clock.now() }}
  })
RETURN holder.id AS user_id, holder.name AS name, holder.kind AS kind, folder.id AS folder_id,
  folder.path AS path, coalesce(held.role, {{ role_of('holder') }}) AS role,
  {{ clearance_of('holder') }} AS clearance
ORDER BY user_id + folder_id DESC LIMIT $limit
