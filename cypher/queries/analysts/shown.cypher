// The fence of a workspace's copy, and the shapes of what passes it. The statements beside this
// one name every label, relationship and property that is copied: the rest stays behind.

// The part 'whole' lifts a condition, for the operator's audited copy.
{% macro fenced(condition) -%}
{{ 'true' if 'whole' in parts else 'coalesce(' ~ condition ~ ', false)' }}
{%- endmacro %}

// A memory's caption quotes its latest version, so that must be readable too.
{% macro copied(memory) -%}
({{ memory }}.workspace_id = $workspace AND {{ fenced(fence.reachable(memory) ~ ' AND EXISTS { ('
  ~ memory ~ ')-[:LATEST]->(newest) WHERE ' ~ fence.readable('newest', memory) ~ ' }') }})
{%- endmacro %}

{% macro readable(version, memory) -%}
{{ fenced(fence.readable(version, memory)) }}
{%- endmacro %}

{% macro link(type, to, properties='{}') -%}
{type: '{{ type }}', to: {{ to }}, properties: {{ properties }}}
{%- endmacro %}

{% macro principal_labels(principal) -%}
[label IN ['Principal', 'User', 'Agent', 'Integration'] WHERE label IN labels({{ principal }})]
{%- endmacro %}

// Someone of whom the viewer knows only the name, as an author or as a party to a grant.
{% macro named(principal) -%}
{
  key: {{ principal }}.id, labels: {{ principal_labels(principal) }},
  properties: {{ principal }} {.id, .name}, links: []
}
{%- endmacro %}
