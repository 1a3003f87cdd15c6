// Which readable versions come next, and how long is each?
{% from 'analysts/shown.cypher' import copied, readable with context %}
MATCH (memory:Memory) USING INDEX memory:Memory(id)
WHERE memory.id < $cursor AND {{ copied('memory') }}
// The first may be the cursor's own memory, with no version left.
WITH memory ORDER BY memory.id DESC LIMIT $limit + 1
MATCH (memory)-[:HAS_VERSION]->(version)
WHERE version.id < $cursor AND {{ readable('version', 'memory') }}
WITH version ORDER BY version.id DESC LIMIT $limit
RETURN version.id AS id, size(version.text) AS characters
