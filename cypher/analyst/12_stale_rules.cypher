// Stale rules
// Rules by how long nobody has restated, confirmed or cited them. After 90 such days a rule has
// lost about half of its confidence.
WITH 90 AS patience
MATCH (rule:Memory {memory_class: 'RULE', status: 'active'})-[:LATEST]->(version)
WITH *, (timestamp() - coalesce(rule.evidence_at, rule.created_at) / 1000) / 86400000 AS days
RETURN left(version.text, 200) AS rule, days >= patience AS stale, days AS days_without_evidence,
  rule.enforcement AS enforcement, coalesce(rule.citations, 0) AS citations
ORDER BY days DESC LIMIT 1000
