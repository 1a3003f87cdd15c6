// What are this principal's quotas, and how much do it and its agents hold?
MATCH (head:Principal {id: $head})
MATCH (member:Principal {workspace_id: head.workspace_id})
WHERE head.id IN [member.id, member.owner_id, member.human_id]
RETURN head.id AS user_id, head.max_agents AS max_agents, head.max_memories AS max_memories,
  count(CASE WHEN member <> head AND NOT member.disabled THEN 1 END) AS agents,
  sum(member.memory_count) AS memories
