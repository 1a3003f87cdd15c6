// Links passages to entities, with the copies that the indexes need.
{% macro create_link(passage, type, entity, name) -%}
CREATE ({{ passage }})-[:{{ type }} {
  name: {{ name }}, slot: {{ passage }}.audience + {{ entity }}.id, valid_to: {{ passage }}.valid_to
}]->({{ entity }})
{%- endmacro %}

// Makes a stored passage mention an entity that it is not linked to yet.
{% macro add_mention(passage, entity, name) -%}
SET {{ passage }}.entity_ids = {{ passage }}.entity_ids + {{ entity }}.id
{{ create_link(passage, 'MENTIONS', entity, name) }}
{%- endmacro %}
