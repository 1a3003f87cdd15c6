// What do the current passages of these memories say, and what are they linked to? Not fenced.
UNWIND $ids AS id
MATCH (:Memory {id: id})-[:LATEST]->(version {valid_to: {{ FOREVER }}})
MATCH (version)-[:HAS_PASSAGE*0..1]->(passage:Passage)
RETURN {version: version.id, position: passage.position} AS place, passage.text AS text,
  split(passage.terms, ' ') AS terms, passage.entity_ids AS entity_ids
