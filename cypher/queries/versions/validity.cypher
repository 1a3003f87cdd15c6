// Sets a version's interval wherever an index holds a copy of it.
{% macro currency(valid_to) -%}
CASE {{ valid_to }} WHEN {{ FOREVER }} THEN 'current' ELSE 'past' END
{%- endmacro %}

{% macro set_interval(version, valid_from, valid_to) -%}
SET {{ version }}.valid_from = {{ valid_from }}, {{ version }}.valid_to = {{ valid_to }}
CALL ({{ version }}) {
  MATCH ({{ version }})-[:HAS_PASSAGE*0..1]->(passage:Passage)
  SET passage.valid_from = {{ version }}.valid_from, passage.valid_to = {{ version }}.valid_to,
    passage.currency = {{ currency(version ~ '.valid_to') }}
  WITH passage MATCH (passage)-[link:ABOUT|MENTIONS]->()
  SET link.valid_to = passage.valid_to
}
{%- endmacro %}
