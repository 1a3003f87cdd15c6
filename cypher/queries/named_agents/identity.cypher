// What is this principal called, and what is its identity text?
MATCH (agent:Principal {id: $id})
RETURN agent.id AS user_id, agent.name AS name, agent.identity AS identity,
  agent.created_at AS created_at
