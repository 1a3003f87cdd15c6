// Aliases, as the viewer sees them: each counts only while the passage that states it is in view.

{% macro stated(alias) -%}
EXISTS { MATCH ({{ alias }})-[:OF]->(stating) WHERE {{ fence.recallable('stating') }} }
{%- endmacro %}

// The names that an entity stands for, and the aliases of those and of itself. Two names that
// merely share an alias, as with an ambiguous acronym, are not joined.
{% macro other_names(entity) -%}
COLLECT {
  UNWIND [{{ entity }}] + COLLECT {
    MATCH ({{ entity }})<-[:SPELT]-(alias)-[:MEANS]->(meant) WHERE {{ stated('alias') }}
    RETURN DISTINCT meant
  } AS full_name
  UNWIND [full_name] + COLLECT {
    MATCH (full_name)<-[:MEANS]-(alias)-[:SPELT]->(spelt) WHERE {{ stated('alias') }}
    RETURN DISTINCT spelt
  } AS other_name
  FILTER other_name <> {{ entity }}
  RETURN DISTINCT other_name
}
{%- endmacro %}
