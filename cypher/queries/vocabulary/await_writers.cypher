// Waits for the writes that looked for declared names before the newest were committed.
CALL () {
  MATCH (writer:Principal {workspace_id: $workspace}) RETURN writer
  UNION
  MATCH (writer:Principal {id: $library}) RETURN writer
}
CALL (writer) { SET writer.wrote_at = writer.wrote_at } IN TRANSACTIONS OF 1 ROW
