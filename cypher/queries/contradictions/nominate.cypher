// Which current notes of its own audience lie near each new note, or share a rare entity with it?
UNWIND $ids AS id
MATCH (:Memory {id: id})-[:LATEST]->(version)
CALL (version) {
  MATCH (version)-[:HAS_PASSAGE*0..1]->(passage:Passage) RETURN passage LIMIT 1
}
LET audience = passage.audience, vector = passage.embedding, dated = version.occurred_at IS NOT NULL
CALL (passage, audience, vector, dated) {
  // Episodes come in thousands and can never retire a note, so they get only the cheaper search.
  FILTER NOT dated
  CALL (audience, vector) {
    MATCH (other:Passage) SEARCH other IN (
      VECTOR INDEX passage_vector FOR vector
      WHERE other.audience = audience AND other.valid_to = {{ FOREVER }} LIMIT $nearest
    ) SCORE AS score
    FILTER score >= $least_score
    RETURN other
  }
  RETURN other
  UNION
  UNWIND passage.entity_ids AS entity_id
  LET slot = audience + entity_id
  LET others = COLLECT {
    MATCH (other)-[link:ABOUT {slot: slot, valid_to: {{ FOREVER }}}]->() RETURN other LIMIT $rare
  } + COLLECT {
    MATCH (other)-[link:MENTIONS {slot: slot, valid_to: {{ FOREVER }}}]->() RETURN other LIMIT $rare
  }
  FILTER size(others) < $rare
  UNWIND others AS other
  RETURN other
}
FILTER other.memory_id <> id AND NOT (dated AND other.occurred_at IS NOT NULL)
  AND size(other.text) <= $longest
RETURN id, collect(DISTINCT other.memory_id) AS others
