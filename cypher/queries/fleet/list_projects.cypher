// Which projects does this workspace have, newest first?
MATCH (:Workspace {id: $workspace})<-[:IN_WORKSPACE]-(project:Project) WHERE project.id < $cursor
WITH project ORDER BY project.id DESC LIMIT $limit
RETURN project {.*, project_id: project.id} AS project
