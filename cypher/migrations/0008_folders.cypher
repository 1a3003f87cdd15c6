// Folders, role mappings, and the drafts that await a decision.
CREATE CONSTRAINT folder_id IF NOT EXISTS FOR (n:Folder) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT folder_tree IF NOT EXISTS FOR (n:FolderTree) REQUIRE n.workspace_id IS UNIQUE;
CREATE CONSTRAINT role_mapping_id IF NOT EXISTS FOR (n:RoleMapping) REQUIRE n.id IS UNIQUE;

CREATE INDEX folder_workspace IF NOT EXISTS FOR (n:Folder) ON (n.workspace_id);
CREATE INDEX role_mapping_workspace IF NOT EXISTS FOR (n:RoleMapping) ON (n.workspace_id);
CREATE INDEX version_awaiting IF NOT EXISTS FOR (n:Version) ON (n.awaiting_in, n.draft_id);
