// Which project has this repository, and which has this name?
OPTIONAL MATCH (located:Project {repository_key: $repository})
OPTIONAL MATCH (named:Project {workspace_id: $workspace, key: $key})
RETURN located {.*, project_id: located.id} AS located, named {.*, project_id: named.id} AS named
