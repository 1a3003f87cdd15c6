// A run, as it is shown.
{% macro run_view(run) -%}
{{ run }} {run_id: {{ run }}.id, .trigger, .status, .error, .commit, .summary, .queued_at, .finished_at}
{%- endmacro %}
