// What may the viewer see of these versions: their memories, passages, entities and aliases?
{% from 'analysts/shown.cypher' import copied, fenced, link, named, readable with context %}
{% macro key_of(passage) -%}
CASE {{ passage }} WHEN version THEN version.id ELSE version.id + '/' + {{ passage }}.position END
{%- endmacro %}
{% macro entity_links(passage) -%}
[({{ passage }})-[naming:ABOUT|MENTIONS]->(entity)
  | {type: type(naming), to: entity.id, properties: naming {.name}}]
{%- endmacro %}
UNWIND $ids AS id
MATCH (version:Version {id: id})<-[:HAS_VERSION]-(memory)
FILTER {{ copied('memory') }} AND {{ readable('version', 'memory') }}
// A memory links to all of its versions, so it comes with only one of this page's.
WITH memory, collect(version) AS versions
UNWIND versions AS version
WITH memory, version, version = versions[0] AS leads
// The reason for its end may quote the note that replaced it.
LET successors_in_view = NOT EXISTS {
  MATCH (version)<-[:SUPERSEDES]-()<-[:HAS_VERSION]-(other) WHERE NOT {{ copied('other') }}
}
LET passages = COLLECT { MATCH (version)-[:HAS_PASSAGE*0..1]->(passage:Passage) RETURN passage }
RETURN CASE WHEN leads THEN [{
  key: memory.id, labels: ['Memory'],
  properties: memory {
    .id, .name, .form, .status, .scope, .owner_id, .project_id, .context_id, .working_in,
    .classification, .created_at, .memory_class, .enforcement, .confirmed, .confidence,
    .evidence_at, .citations, .successes
  },
  links: [{{ link('OWNED_BY', 'memory.owner_id') }}]
    + [(memory)-[:IN_PROJECT]->(project) | {{ link('IN_PROJECT', 'project.id') }}]
    + [(memory)-[:IN_FOLDER]->(folder) WHERE {{ fenced('folder.id IN $folders') }}
      | {{ link('IN_FOLDER', 'folder.id') }}]
    + [(memory)-[:LATEST]->(latest) | {{ link('LATEST', 'latest.id') }}]
    + [(memory)-[:HAS_VERSION]->(held) WHERE {{ readable('held', 'memory') }}
      | {{ link('HAS_VERSION', 'held.id') }}]
}] ELSE [] END + [{
  key: version.id, labels: [label IN ['Version', 'Passage'] WHERE label IN labels(version)],
  properties: version {
    .id, .name, .memory_id, .number, .title, .text, .tags, .memory_type, .importance,
    .occurred_at, .change, .decided_by, .reason, .review, .approved_by, .created_at,
    .valid_from, .valid_to, .ended_as, .ended_by,
    end_reason: CASE WHEN successors_in_view THEN version.end_reason END
  },
  links: {{ entity_links('version') }}
    + [(version)-[:HAS_PASSAGE]->(piece) | {{ link('HAS_PASSAGE', key_of('piece')) }}]
    + COLLECT {
      MATCH (version)-[step:SUPERSEDES]->(earlier)<-[:HAS_VERSION]-(other)
      WHERE {{ copied('other') }} AND {{ readable('earlier', 'other') }}
      RETURN {{ link('SUPERSEDES', 'earlier.id', 'step {.decided_by}') }}
    }
}] + [(version)-[:HAS_PASSAGE]->(piece) | {
  key: {{ key_of('piece') }}, labels: ['Passage'],
  properties: piece {.name, .memory_id, .text, .headings, .position, .valid_from, .valid_to},
  links: {{ entity_links('piece') }}
    + [(piece)-[:NEXT]->(later) | {{ link('NEXT', key_of('later')) }}]
}] + COLLECT {
  UNWIND passages AS passage
  MATCH (passage)-[naming:ABOUT|MENTIONS]->(entity)
  WITH entity, min(naming.name) AS spelling
  RETURN {key: entity.id, labels: ['Entity'], properties: entity {.id, .key, name: spelling}, links: []}
} + COLLECT {
  UNWIND passages AS passage
  MATCH (passage)<-[:OF]-(alias:Alias), (spelt)<-[:SPELT]-(alias)-[:MEANS]->(meant)
  RETURN {
    key: {{ key_of('passage') }} + '/' + spelt.id + '/' + meant.id, labels: ['Alias'],
    properties: alias {.name},
    links: [{{ link('OF', key_of('passage')) }}, {{ link('SPELT', 'spelt.id') }},
      {{ link('MEANS', 'meant.id') }}]
  }
} + COLLECT { MATCH (author:Principal {id: version.decided_by}) RETURN {{ named('author') }} }
AS nodes
