// Puts a folder of a locked tree under a parent, and gives it and those below it their new paths.
{% from 'folders/revision.cypher' import renew %}
{{ renew('$workspace') }}
WITH tree MATCH (folder:Folder {id: $id})-[old:IN_FOLDER]->(), (parent:Folder {id: $parent})
DELETE old
CREATE (folder)-[:IN_FOLDER]->(parent) SET folder.parent_id = $parent
WITH folder UNWIND $paths AS new
MATCH (below:Folder {id: new[0]}) SET below.path = new[1], below.name = split(new[1], '/')[-1]
