// Waits for the writes that looked for declared names before the newest were committed.
MATCH (writer:Principal {workspace_id: $workspace})
CALL (writer) { SET writer.wrote_at = writer.wrote_at } IN TRANSACTIONS OF 1 ROW
