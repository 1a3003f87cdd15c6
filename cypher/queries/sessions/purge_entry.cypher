// Destroys one of a principal's diary notes.
MATCH (entry:Entry {principal_id: $principal, kind: 'note', id: $id}) DETACH DELETE entry
RETURN $id AS id
