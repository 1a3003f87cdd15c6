// A note with the record of its use.
{% from 'memories/view.cypher' import view %}
{% macro lesson(memory, version) -%}
{{ view(memory, version, '$characters') }} AS memory, {
  citations: coalesce({{ memory }}.citations, 0), successes: coalesce({{ memory }}.successes, 0),
  fades: {{ memory }}.fades IS NOT NULL
} AS use
{%- endmacro %}
