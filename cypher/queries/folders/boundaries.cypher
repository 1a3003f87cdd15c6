// Is a role or a scope given on any of these folders?
MATCH (folder:Folder) WHERE folder.id IN $ids AND EXISTS { (folder)<-[:HAS_ROLE|SCOPED_TO]-() }
RETURN folder.id AS id LIMIT 1
