// Which passages are nearest to a query's vector, and which of those around its date?
{% import 'recall/ways.cypher' as ways %}
RETURN COLLECT {
  CALL () {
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
  }
  {{ ways.cards(parts) }}
} AS cards
