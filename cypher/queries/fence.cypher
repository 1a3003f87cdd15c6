// The visibility rule, as conditions over a viewer's parameters. Every read uses these.

// A version or a passage is valid at the viewer's instant.
{% macro valid(node) -%}
({{ node }}.valid_from <= $at AND {{ node }}.valid_to > $at)
{%- endmacro %}

// The viewer may recall this passage.
{% macro recallable(passage) -%}
(({{ passage }}.audience IN $audiences OR {{ passage }}.memory_id IN $borrowed)
  AND {{ valid(passage) }})
{%- endmacro %}

// The same, for the passage behind a link to an entity. The link's own copies are cheaper to read,
// but tell neither when the passage began nor whose memory it is.
{% macro recallable_link(passage, link, entity, parts) -%}
{% if 'past' in parts or 'borrowed' in parts %}{{ recallable(passage) }}
{%- else %}({{ link }}.valid_to > $at AND replace({{ link }}.slot, {{ entity }}.id, '') IN $audiences)
{%- endif %}
{%- endmacro %}

// The viewer may open this memory: an owner always, others once it has been recallable. Until
// a filed memory is first approved, only its author and its folder's managers may.
{% macro reachable(memory) -%}
({{ memory }}.owner_id = $principal
  OR (({{ memory }}.audience IN $audiences OR {{ memory }}.id IN $borrowed)
    AND CASE WHEN {{ memory }}.drafted_by IS NULL
      THEN NOT {{ memory }}.status IN ['draft', 'suggested']
      ELSE {{ memory }}.drafted_by = $principal OR {{ memory }}.folder_id IN $managed END))
{%- endmacro %}

// The viewer may read this version of a reachable memory.
{% macro readable(version, memory) -%}
({{ version }}.valid_to > 0 OR {{ memory }}.owner_id = $principal OR {{ involved(version, memory) }})
{%- endmacro %}

// The viewer wrote or reviews this version of a reachable, filed memory.
{% macro involved(version, memory) -%}
({{ memory }}.folder_id IS NOT NULL AND ({{ version }}.decided_by = $principal
  OR coalesce({{ memory }}.drafted_by = $principal, false) OR {{ memory }}.folder_id IN $managed))
{%- endmacro %}

// Opens a match of the memories before $cursor that have this value, in their index's order.
{% macro before_cursor(key, value, having) -%}
MATCH (memory:Memory) {{ 'USING INDEX memory:Memory(%s, id, %s)' % (key, having) if having else '' }}
WHERE memory.{{ key }} = {{ value }} AND memory.id < $cursor
  {{ 'AND memory.%s IS NOT NULL' % having if having else '' }}
{%- endmacro %}

// Binds `memory` to the newest $limit reachable memories before $cursor that meet the caller's
// condition. Each way in reads its own index in order, so a page costs the same in any store.
// `having` names a property that few memories have, whose own indexes pass over the rest.
{% macro newest_reachable(own=true, having=none) -%}
CALL () {
{% if own %}
  {{ before_cursor('owner_id', '$principal', having) }}
    AND {{ caller() }}
  RETURN memory ORDER BY memory.owner_id DESC, memory.id DESC LIMIT $limit
  UNION
{% endif %}
  {{ before_cursor('owner_id', '$library', having) }}
    AND coalesce({{ reachable('memory') }}, false) AND {{ caller() }}
  RETURN memory ORDER BY memory.owner_id DESC, memory.id DESC LIMIT $limit
  UNION
  UNWIND $sought AS audience
  CALL (audience) {
    // Without coalesce the planner makes a union of the OR, and loses the index's order.
    {{ before_cursor('audience', 'audience', having) }}
      AND coalesce({{ reachable('memory') }}, false) AND {{ caller() }}
    RETURN memory ORDER BY memory.audience DESC, memory.id DESC LIMIT $limit
  }
  RETURN memory
  UNION
  UNWIND $borrowed AS id
  MATCH (memory:Memory {id: id})
  WHERE id < $cursor AND {{ reachable('memory') }} AND {{ caller() }}
  RETURN memory
}
WITH memory ORDER BY memory.id DESC LIMIT $limit
{%- endmacro %}
