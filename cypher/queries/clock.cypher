// The database's clock, in microseconds: the one clock that every process agrees on.
{% macro now() -%}
[instant IN [datetime.realtime()] | instant.epochSeconds * 1000000 + instant.microsecond][0]
{%- endmacro %}
