// Permits, each as a folder's id, a role and a clearance.

// Those of a human or an agent.
{% macro held(principal) -%}
COLLECT {
  MATCH ({{ principal }})-[held:HAS_ROLE]->(folder)
  RETURN [folder.id, held.role, {{ clearance_of(principal) }}]
}
{%- endmacro %}

// Those of an integration or a role mapping. They store a flag, so neither can be a manager.
{% macro scoped(holder) -%}
COLLECT {
  MATCH ({{ holder }})-[:SCOPED_TO]->(folder)
  RETURN [folder.id, {{ role_of(holder) }}, {{ holder }}.clearance]
}
{%- endmacro %}

{% macro role_of(holder) -%}
CASE {{ holder }}.may_write WHEN true THEN 'contributor' WHEN false THEN 'viewer' END
{%- endmacro %}

{% macro clearance_of(principal) -%}
CASE {{ principal }}.role WHEN 'admin' THEN 'restricted'
  ELSE coalesce({{ principal }}.clearance, 'internal') END
{%- endmacro %}

{% macro paths_of(holder) -%}
COLLECT { MATCH ({{ holder }})-[:SCOPED_TO]->(folder) RETURN folder.path ORDER BY folder.path }
{%- endmacro %}

{% macro mapping_view(mapping) -%}
{{ mapping }} {
  mapping_id: {{ mapping }}.id, external_role: {{ mapping }}.name, folders: {{ paths_of(mapping) }},
  role: {{ role_of(mapping) }}, max_classification: {{ mapping }}.clearance, .created_at
}
{%- endmacro %}
