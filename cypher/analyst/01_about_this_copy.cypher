// About this copy
// Whose view of which workspace it is, and from when. The live database has no such stamp, and
// there the counts are of the whole store.
MATCH (workspace:Workspace)
RETURN workspace.name AS workspace, workspace.copied_at_utc AS copied_at,
  workspace.copied_for AS copied_for, workspace.all_private AS with_all_private_memories,
  COUNT { (:Memory) } AS memories, COUNT { (:Entity) } AS entities
