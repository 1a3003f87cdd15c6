// The two notes of a review, and whether there is still anything to decide.
{% macro sides() -%}
MATCH (old)-[:HAS_VERSION]->(older)<-[:OF {side: 'old'}]-(review)
MATCH (review)-[:OF {side: 'new'}]->(newer)<-[:HAS_VERSION]-(new)
{%- endmacro %}

{% macro still_open() -%}
(old.status = 'active' AND new.status = 'active' AND old.audience = new.audience
  AND EXISTS { (old)-[:LATEST]->({fingerprint: older.fingerprint}) }
  AND EXISTS { (new)-[:LATEST]->({fingerprint: newer.fingerprint}) })
{%- endmacro %}
