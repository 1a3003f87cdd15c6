// Which of this agent and its owners have more enabled agents below them than their quota allows?
MATCH (:Principal {id: $agent})-[:OWNED_BY*0..2]->(limited) WHERE limited.max_agents IS NOT NULL
MATCH (member:Principal:Agent {workspace_id: limited.workspace_id, disabled: false})
WHERE limited.id IN [member.owner_id, member.human_id]
WITH limited, count(member) AS held WHERE held > limited.max_agents
RETURN limited.name AS name, limited.max_agents AS max_agents
