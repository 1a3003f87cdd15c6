// Gives an agent its identity text.
MATCH (agent:Principal {id: $id}) SET agent.identity = $identity
