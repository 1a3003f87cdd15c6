// What several statements say of a draft.

// The number of the version that a memory serves, or null.
{% macro served(memory) -%}
head([({{ memory }})-[:LATEST]->(current {valid_to: {{ FOREVER }}}) | current.number])
{%- endmacro %}

{% macro outdated(draft, memory) -%}
(coalesce({{ draft }}.based_on, 0) <> coalesce({{ served(memory) }}, 0))
{%- endmacro %}

{% macro name_of(id) -%}
head(COLLECT { MATCH (someone:Principal {id: {{ id }}}) RETURN someone.name })
{%- endmacro %}
