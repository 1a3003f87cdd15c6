// Drops the vector index, whose dimensions are those of one model.
DROP INDEX passage_vector IF EXISTS
