// Binds `node` to each node of $workspace that is found in one way. No node is found in two.
{% macro members(way) -%}
{% if way == 'workspace' %}
MATCH (node:Workspace {id: $workspace})
{% elif way == 'library' %}
MATCH (node:Library)-[:IN_WORKSPACE]->(:Workspace {id: $workspace})
{% elif way == 'marked' %}
MATCH (node:Principal|Project|Folder|FolderTree|RoleMapping|Memory|Entity|Grant|Connector|Usage|Event|Job)
WHERE node.workspace_id = $workspace
{% elif way == 'texts' %}
MATCH (:Memory {workspace_id: $workspace})-[:HAS_VERSION]->()-[:HAS_PASSAGE*0..1]->(node)
{% elif way == 'attached' %}
MATCH (node:Token|Session|Thread|Checkpoint|Recap|Task|TaskRun|SyncRun|Alias|Assessment|Citation|Proposal)
WHERE EXISTS { (node)--({workspace_id: $workspace}) }
{% elif way == 'further' %}
MATCH (node:Entry|Review)
WHERE EXISTS { (node)-[:IN_SESSION|OF]->()-[:HELD_BY|HAS_VERSION]-({workspace_id: $workspace}) }
{% elif way == 'gaps' %}
MATCH (node:Gap) WHERE EXISTS { (:Principal {id: node.reader, workspace_id: $workspace}) }
{% endif %}
{%- endmacro %}
