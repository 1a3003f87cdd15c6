// Which folders has this workspace, if they are no longer at the known revision?
// The write takes the lock, so that the folders are those of one whole revision.
MATCH (tree:FolderTree {workspace_id: $workspace}) SET tree.workspace_id = $workspace
WITH tree
RETURN tree.revision AS revision, CASE WHEN tree.revision = $known THEN [] ELSE COLLECT {
  MATCH (f:Folder {workspace_id: $workspace})
  RETURN [f.path, f.id, f.parent_id, f.default_classification, f.in_use]
} END AS folders
