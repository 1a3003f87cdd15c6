// The id of a principal's workspace. A library has it only as a link.
{% macro workspace_of(principal) -%}
coalesce({{ principal }}.workspace_id, head([({{ principal }})-[:IN_WORKSPACE]->(place) | place.id]))
{%- endmacro %}
