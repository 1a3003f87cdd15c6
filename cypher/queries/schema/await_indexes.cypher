// Waits until every index can answer.
CALL db.awaitIndexes(3600)
