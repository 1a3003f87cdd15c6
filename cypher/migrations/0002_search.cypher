// The indexes that recall reads, each with the fence inside it.
CREATE VECTOR INDEX passage_vector IF NOT EXISTS FOR (p:Passage) ON p.embedding
  WITH [p.audience, p.memory_id, p.valid_from, p.valid_to]
  OPTIONS {indexConfig: {
    `vector.dimensions`: {{ dimensions }},
    `vector.similarity_function`: 'cosine',
    `vector.quantization.type`: 'none'
  }};

CREATE INDEX passage_strand IF NOT EXISTS FOR (p:Passage) ON (p.strand, p.position);
CREATE INDEX about_slot IF NOT EXISTS FOR ()-[r:ABOUT]-() ON (r.slot, r.valid_to);
CREATE INDEX mentions_slot IF NOT EXISTS FOR ()-[r:MENTIONS]-() ON (r.slot, r.valid_to);
