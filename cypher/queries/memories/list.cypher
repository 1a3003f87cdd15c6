// Which memories may the viewer open, newest first?
{% from 'memories/view.cypher' import view %}
{% call fence.newest_reachable(own='filed' not in parts, having='working_in' if 'working' in parts else none) %}
  ($status IS NULL OR memory.status = $status)
  AND ($form IS NULL OR memory.form = $form)
  AND ($working IS NULL OR (memory.working_in IS NOT NULL) = $working)
  AND EXISTS {
    MATCH (memory)-[:LATEST]->(latest)
    WHERE {{ fence.readable('latest', 'memory') }} AND all(tag IN $tags WHERE tag IN latest.tags)
      AND ($kind IS NULL OR toLower(latest.memory_type) = toLower($kind))
  }
{% endcall %}
MATCH (memory)-[:LATEST]->(version)
RETURN {{ view('memory', 'version', '$characters') }} AS memory ORDER BY memory.memory_id DESC
