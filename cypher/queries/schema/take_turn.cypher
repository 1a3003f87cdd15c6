// Locks every request for a turn, in one order. The commit leaves none behind.
MATCH (turn:Turn) WITH turn ORDER BY elementId(turn) DELETE turn
