// Which passages in view are nearest to this vector?
CALL () {
  MATCH (p:Passage) SEARCH p IN (VECTOR INDEX passage_vector FOR $vector
    WHERE p.audience IN $audiences AND p.valid_from <= $at AND p.valid_to > $at LIMIT $limit) SCORE AS score
  RETURN p, score
  UNION
  MATCH (p:Passage) SEARCH p IN (VECTOR INDEX passage_vector FOR $vector
    WHERE p.memory_id IN $borrowed AND p.valid_from <= $at AND p.valid_to > $at LIMIT $limit) SCORE AS score
  RETURN p, score
}
MATCH (memory:Memory {id: p.memory_id})
RETURN memory.id AS memory_id, p.title AS title, p.text AS content, score, memory.scope AS scope,
  memory.owner_id AS owner_user_id, p.entity_ids AS entity_ids
ORDER BY score DESC LIMIT $limit
