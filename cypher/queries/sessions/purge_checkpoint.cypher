// Destroys a principal's checkpoint, and says which project it was in, if any.
MATCH (checkpoint:Checkpoint {key: $key}) WHERE checkpoint.principal_id = $principal
LET id = checkpoint.project_id
DETACH DELETE checkpoint
RETURN id
