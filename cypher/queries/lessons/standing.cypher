// How sure a note is now, whether it is an instruction, and what a new wording does to both.
{% set DAY = 86400000000 %}
{% set FLOOR = 5 %}
{% set INSTRUCTION_ENFORCEMENT = 70 %}

{% macro evidence_at(memory) -%}
coalesce({{ memory }}.evidence_at, {{ memory }}.created_at)
{%- endmacro %}

// Only the confidence at the last evidence is stored: storing the decayed value would compound it.
{% macro confidence(memory) -%}
CASE WHEN {{ memory }}.memory_class = 'FACT' OR {{ memory }}.confidence <= {{ FLOOR }}
  THEN {{ memory }}.confidence
  ELSE {{ FLOOR }} + ({{ memory }}.confidence - {{ FLOOR }}) * 0.5 ^ (
    toFloat({{ clock.now() }} - {{ evidence_at(memory) }}) / {{ DAY }}
    / CASE {{ memory }}.memory_class WHEN 'RULE' THEN 90 ELSE 30 END)
END
{%- endmacro %}

// The viewer is to honour this rule: its own word, or one that a human wrote or confirmed.
// Standing belongs to the current wording, so no earlier version is an instruction.
{% macro instructs(memory, version) -%}
coalesce({{ memory }}.enforcement >= {{ INSTRUCTION_ENFORCEMENT }}
  AND {{ version }}.valid_to = {{ FOREVER }}
  AND ({{ memory }}.confirmed OR {{ memory }}.vouched_by = $principal), false)
{%- endmacro %}

// The entries of a map projection that show a memory's standing.
{% macro shown(memory) -%}
.memory_class, .enforcement, .confirmed, confidence: round({{ confidence(memory) }}, 1)
{%- endmacro %}

// What recall needs to know of a hit. `version` may as well be one of its passages.
{% macro standing(memory, version) -%}
{{ memory }} { {{ shown(memory) }}, instructs: {{ instructs(memory, version) }} }
{%- endmacro %}

{% macro is_human(id) -%}
EXISTS { (:Principal {id: {{ id }}, kind: 'human'}) }
{%- endmacro %}

// A version that opens after another is fresh evidence, and new words are their writer's alone:
// an agent's revision ends a human's confirmation, and with it a FACT. So does an agent's
// bringing back what a human removed.
{% macro reassess(memory, version, before, at) -%}
CALL ({{ memory }}, {{ version }}, {{ before }}, {{ at }}) {
  FILTER {{ before }} <> {{ version }} AND {{ memory }}.memory_class IS NOT NULL
  SET {{ memory }}.confidence = 100.0, {{ memory }}.evidence_at = {{ at }}
  LET by_human = {{ is_human(version ~ '.decided_by') }}
  FILTER {{ before }}.fingerprint <> {{ version }}.fingerprint
    OR (NOT by_human AND {{ is_human(before ~ '.ended_by') }})
  // Restoring an agent's old words moderates them, and does not confirm them.
  LET confirmed = by_human AND ({{ memory }}.confirmed OR {{ version }}.change = 'revised')
  LET lapses = {{ memory }}.confirmed AND NOT confirmed
    AND {{ memory }}.memory_class <> 'OBSERVATION'
  SET {{ memory }}.vouched_by = {{ version }}.decided_by, {{ memory }}.confirmed = confirmed
  FILTER lapses
  SET {{ memory }}.memory_class =
    CASE {{ memory }}.memory_class WHEN 'FACT' THEN 'OBSERVATION' ELSE 'RULE' END
  CREATE ({{ memory }})<-[:OF]-(:Assessment {
    name: 'lapse', at: {{ at }}, decided_by: {{ version }}.decided_by,
    memory_class: {{ memory }}.memory_class, enforcement: {{ memory }}.enforcement,
    confidence: 100.0, rationale: 'It was revised or restored after a human confirmed it.'
  })
}
{%- endmacro %}
