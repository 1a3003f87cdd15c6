// Delegation tree
// Each agent points to its owner, up to the human who answers for it.
MATCH delegation = (:Agent)-[:OWNED_BY]->(:Principal)
RETURN delegation
