// The ways to a passage. Each applies the fence before its limit, and reads a bounded number.
{% from 'vocabulary/aliases.cypher' import other_names %}

// What the ranker reads of a passage, in the order of the fields of `Candidate`.
{% macro card(p) -%}
[elementId({{ p }}), {{ p }}.memory_id, {{ p }}.title, {{ p }}.terms, {{ p }}.sketch,
  {{ p }}.about_ids, {{ p }}.strand, {{ p }}.position, {{ p }}.occurred_at,
  {{ p }}.strand IS NOT NULL AND {{ p }}:Version AND {{ p }}.text CONTAINS '?']
{%- endmacro %}

// The passage is in view, of a kind that was asked for, and connected to any pinned entities.
{% macro wanted(p, parts) -%}
{{ fence.recallable(p) }}
{%- if 'form' in parts %} AND {{ p }}.form = $form{% endif %}
{%- if 'typed' in parts %} AND {{ p }}.memory_type = $memory_type{% endif %}
{%- if 'pinned' in parts %}
  AND (any(id IN {{ p }}.entity_ids WHERE id IN $asked.pinned_ids) OR {{ p }}.text =~ $asked.pinned_pattern)
{%- endif %}
{%- endmacro %}

// Rows of `p` and `score`, nearest to $vector: the viewer's own, then the borrowed.
{% macro nearest(limit, parts, also='') -%}
{% for way_in in ['p.audience IN $audiences'] + ['p.memory_id IN $borrowed'] * ('borrowed' in parts) %}
{{ 'UNION' if not loop.first }}
MATCH (p:Passage) SEARCH p IN (VECTOR INDEX passage_vector FOR $vector
  WHERE {{ way_in }} AND p.valid_to > $at
    {{ 'AND p.valid_from <= $at' if 'past' in parts }} {{ 'AND p.form = $form' if 'form' in parts }}
    {{ 'AND p.memory_type = $memory_type' if 'typed' in parts }} {{ also }}
  LIMIT {{ limit }}) SCORE AS score
RETURN p, score
{% endfor %}
{%- endmacro %}

// Rows of `p` and `score` for $asked.searches, which hold the fence as Lucene filters. What the index
// cannot test exactly (the past, a type, a pinned name, many keys) filters its stream before the limit.
{% macro matching(limit, parts) -%}
{% set streamed = 'past' in parts or 'typed' in parts or 'pinned' in parts or 'wide' in parts %}
UNWIND $asked.searches AS search
CALL (search) {
  CALL db.index.fulltext.queryNodes('passage_terms', search
    {{ ', {limit: %s}' % limit if limit and not streamed }})
  YIELD node AS p, score
  WHERE {{ wanted('p', parts) }}
  RETURN p, score {{ 'LIMIT %s' % limit if limit }}
}
{%- endmacro %}

// Up to `limit` links of one type from passages in view to an entity. One with few links is
// walked. A hub is read through its index of links by audience, since most of its links may be
// foreign or retired. Both give the same links.
{% macro links(entity, degree, type, limit, parts) -%}
COLLECT {
  CALL ({{ entity }}, {{ degree }}) {
    WHEN {{ degree }} <= $walkable THEN {
      MATCH ({{ entity }})<-[link:{{ type }}]-(source) WHERE {{ fence.recallable('source') }}
      RETURN link
    } ELSE {
      UNWIND $audiences AS audience
      MATCH ()-[link:{{ type }}]->() USING INDEX link:{{ type }}(slot, valid_to)
      WHERE link.slot = audience + {{ entity }}.id AND link.valid_to > $at
        {{ 'AND startNode(link).valid_from <= $at' if 'past' in parts }}
      RETURN link
      {% if 'borrowed' in parts %}
      UNION
      UNWIND $borrowed AS id
      MATCH (:Memory {id: id})-[:HAS_VERSION]->()-[:HAS_PASSAGE*0..1]->(source:Passage)
      WHERE {{ fence.valid('source') }}
        AND {{ entity }}.id IN source.entity_ids
      // Apart, or the planner may join this with every link of the hub.
      CALL (source, {{ entity }}) {
        MATCH (source)-[link:{{ type }}]->({{ entity }}) RETURN link LIMIT 1
      }
      RETURN link
      {% endif %}
    }
  }
  RETURN link LIMIT {{ limit }}
}
{%- endmacro %}

// Binds `seed`, in the order of the fields of `Seed`, for each entity in view that $asked.name_ids name,
// with its first few links in `about` and `mentions`.
{% macro seeds(parts) -%}
UNWIND $asked.name_ids AS name_id
MATCH (named:Entity {id: name_id})
UNWIND [named] + {{ other_names('named') }}[..8] AS entity
LET degree = COUNT { (entity)<--() }
LET about = {{ links('entity', 'degree', 'ABOUT', '$few + 1', parts) }}
LET mentions = {{ links('entity', 'degree', 'MENTIONS', '$few + 1', parts) }}
FILTER size(about) + size(mentions) > 0
LET seed = [name_id, entity.id, head(about + mentions).name, size(about), size(mentions)]
{%- endmacro %}
