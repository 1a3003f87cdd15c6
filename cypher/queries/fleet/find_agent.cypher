// Which agent below the caller has this id?
{% from 'fleet/agent_view.cypher' import agent_view %}
MATCH (agent:Principal:Agent {id: $id}) WHERE $caller IN [agent.owner_id, agent.human_id]
RETURN {{ agent_view('agent') }} AS agent
