// Supersession chain of a fact
// Each wording points to the one that it replaced. Put words of the fact between the quotes, or
// leave them empty for the newest corrections.
WITH '' AS words
MATCH (version:Version)-[:SUPERSEDES]-()
WHERE toLower(version.text) CONTAINS toLower(words)
WITH DISTINCT version ORDER BY version.created_at DESC LIMIT 25
MATCH (version)-[:SUPERSEDES*0..]->(first) WHERE NOT (first)-[:SUPERSEDES]->()
WITH DISTINCT first
MATCH chain = (newest)-[:SUPERSEDES*]->(first) WHERE NOT ()-[:SUPERSEDES]->(newest)
RETURN chain
