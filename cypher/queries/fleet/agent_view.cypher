// An agent as its owners see it.
{% macro agent_view(agent) -%}
{{ agent }} {
  .*, user_id: {{ agent }}.id, owner_user_id: {{ agent }}.owner_id,
  owner_root_user_id: {{ agent }}.human_id
}
{%- endmacro %}
