// Which agents are below the caller, newest first?
{% from 'fleet/agent_view.cypher' import agent_view %}
MATCH (agent:Principal:Agent {workspace_id: $workspace})
WHERE $caller IN [agent.owner_id, agent.human_id] AND agent.id < $cursor
WITH agent ORDER BY agent.id DESC LIMIT $limit
RETURN {{ agent_view('agent') }} AS agent
