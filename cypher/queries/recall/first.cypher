// Which entities does a query name, and which passages does it reach by them, by meaning or by word?
{% import 'recall/ways.cypher' as ways %}
LET seeds = COLLECT {
  {{ ways.seeds(parts) }}
  RETURN {
    row: seed,
    links: CASE WHEN size(about) <= $few THEN about ELSE [] END
      + CASE WHEN size(mentions) <= $few THEN mentions ELSE [] END
  }
}
RETURN [seed IN seeds | seed.row] AS seeds, COLLECT {
  CALL (seeds) {
    {% if 'pinned' in parts %}
    // The vector index cannot filter by entity, so the connected passages are compared directly.
    {{ ways.matching('$connected', parts) }}
    RETURN p ORDER BY vector.similarity.cosine(p.embedding, $vector) DESC LIMIT $nearest
    UNION
    CALL () { {{ ways.nearest('$connected', parts) }} }
    FILTER {{ ways.wanted('p', parts) }}
    RETURN p ORDER BY score DESC LIMIT $nearest
    {% else %}
    CALL () { {{ ways.nearest('$nearest', parts) }} }
    RETURN p
    {% endif %}
    {% if 'dated' in parts %}
    UNION
    CALL () {
      {{ ways.nearest('$nearest', parts, 'AND p.occurred_at >= $from AND p.occurred_at < $until') }}
    }
    RETURN p
    {% endif %}
    UNION
    {{ ways.matching('$matching', parts) }}
    RETURN p ORDER BY score DESC LIMIT $matching
    UNION
    UNWIND seeds AS seed
    UNWIND seed.links AS link
    RETURN startNode(link) AS p ORDER BY size(seed.links) LIMIT $seeded
  }
  FILTER {{ ways.wanted('p', parts) }}
  RETURN {{ ways.card('p') }}
} AS cards
