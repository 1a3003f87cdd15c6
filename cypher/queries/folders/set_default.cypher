// Sets the classification that captures get in a folder of a locked tree.
{% from 'folders/revision.cypher' import renew %}
{{ renew('$workspace') }}
WITH tree MATCH (folder:Folder {id: $id}) SET folder.default_classification = $classification
