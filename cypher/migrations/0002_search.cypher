// The indexes that recall reads, each with the fence inside it.
CREATE VECTOR INDEX passage_vector IF NOT EXISTS FOR (p:Passage) ON p.embedding
  WITH [p.audience, p.memory_id, p.valid_from, p.valid_to, p.form, p.memory_type, p.occurred_at]
  OPTIONS {indexConfig: {
    `vector.dimensions`: {{ dimensions }},
    `vector.similarity_function`: 'cosine',
    `vector.quantization.type`: 'none'
  }};

// The service makes the terms, so the analyzer only splits them. It drops no token, which would
// switch a filter off.
CREATE FULLTEXT INDEX passage_terms IF NOT EXISTS FOR (p:Passage)
  ON EACH [p.terms, p.audience, p.memory_id, p.currency, p.form, p.entity_ids]
  OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};

CREATE INDEX passage_strand IF NOT EXISTS FOR (p:Passage) ON (p.strand, p.position);
CREATE INDEX about_slot IF NOT EXISTS FOR ()-[r:ABOUT]-() ON (r.slot, r.valid_to);
CREATE INDEX mentions_slot IF NOT EXISTS FOR ()-[r:MENTIONS]-() ON (r.slot, r.valid_to);
