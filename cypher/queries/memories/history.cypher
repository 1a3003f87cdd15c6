// Which versions has this memory had, newest first, and who or what began and ended each?
{% from 'folders/draft.cypher' import name_of %}
MATCH (memory:Memory {id: $id}) WHERE {{ fence.reachable('memory') }}
RETURN memory.status AS status, COLLECT {
  MATCH (memory)-[:HAS_VERSION]->(version)
  WHERE version.number < $before AND {{ fence.readable('version', 'memory') }}
  WITH version ORDER BY version.number DESC LIMIT $limit
  // The note that replaced it may be hidden from this viewer, and the reason may quote that note.
  LET successors = COLLECT {
    MATCH (version)<-[:SUPERSEDES]-()<-[:HAS_VERSION]-(other) WHERE other <> memory RETURN other
  }
  LET in_view = all(other IN successors WHERE {{ fence.reachable('other') }})
  RETURN version {
    version: version.number, .title, content: left(version.text, $characters), .change,
    .decided_by, .reason, .ended_as, .ended_by, .review, .approved_by,
    valid_from: CASE WHEN version.valid_to > 0 THEN version.valid_from END,
    valid_to: CASE WHEN version.valid_to > 0 THEN version.valid_to END,
    end_reason: CASE WHEN in_view THEN version.end_reason END,
    decided_by_name: {{ name_of('version.decided_by') }},
    ended_by_name: {{ name_of('version.ended_by') }},
    replaces: COLLECT {
      MATCH (version)-[:SUPERSEDES]->()<-[:HAS_VERSION]-(other)
      WHERE other <> memory AND {{ fence.reachable('other') }}
      RETURN DISTINCT other.id LIMIT 10
    },
    replaced_by: CASE WHEN in_view THEN head(successors).id END
  } ORDER BY version.number DESC
} AS versions
