// Where a passage is, when a declared name may be linked to it, and how a name is shown.

// The commonest of these spellings.
{% macro usual(spellings) -%}
head(COLLECT {
  UNWIND {{ spellings }} AS spelt
  WITH spelt, count(*) AS uses ORDER BY uses DESC, size(spelt), spelt LIMIT 1
  RETURN spelt
})
{%- endmacro %}

// Binds `passage` to the one at a row's version and position.
{% macro passage_at(row) -%}
CALL ({{ row }}) {
  MATCH (passage:Version {id: {{ row }}.version}) WHERE passage:Passage RETURN passage
  UNION ALL
  MATCH (passage:Passage {strand: {{ row }}.version, position: {{ row }}.position}) RETURN passage
}
{%- endmacro %}

// Everyone in the memory's audience can see a current declaration, so a link gives no name away.
{% macro may_link(entity, memory) -%}
EXISTS {
  MATCH ({{ entity }})<-[:DECLARES]-(declaring {valid_to: {{ FOREVER }}})
  WHERE declaring.audience IN [{{ memory }}.audience, $public]
    OR ({{ memory }}.scope IN ['user', 'project', 'context'] AND EXISTS {
      MATCH (declarer:Memory {id: declaring.memory_id})
      WHERE declarer.owner_id = {{ memory }}.owner_id AND declarer.scope = 'user'
        AND declarer.working_in IS NULL
    })
}
{%- endmacro %}
