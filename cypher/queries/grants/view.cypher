// A grant as either end of it sees it.
{% macro grant_view(grant) -%}
[(grantor)<-[:BY]-({{ grant }})-[:TO]->(grantee) | {{ grant }} {
  .selector_kind, .selector_id, .bound_scope, .bound_id, .origin, .created_at,
  grant_id: {{ grant }}.id, grantor_id: grantor.id, grantor_name: grantor.name,
  grantee_id: grantee.id, grantee_name: grantee.name,
  expires_at: coalesce({{ grant }}.revoked_at, {{ grant }}.expires_at),
  status: CASE WHEN {{ grant }}.revoked_at IS NOT NULL THEN 'revoked'
    WHEN {{ grant }}.expires_at > {{ clock.now() }} THEN 'active' ELSE 'expired' END
}][0]
{%- endmacro %}
