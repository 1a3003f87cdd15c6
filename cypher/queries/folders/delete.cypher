// Deletes a folder of a locked tree, if nothing but roles and scopes points to it.
{% from 'folders/revision.cypher' import renew %}
{{ renew('$workspace') }}
WITH tree MATCH (folder:Folder {id: $id})
// Writing takes the lock, so the look sees a memory that another writer has just filed.
SET folder.name = folder.name
WITH folder WHERE NOT EXISTS { (folder)<-[:!HAS_ROLE&!SCOPED_TO]-() }
DETACH DELETE folder
RETURN true AS deleted
