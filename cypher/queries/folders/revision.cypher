// Takes the tree's lock and starts a new revision, so that every process reads its folders again.
{% macro renew(workspace) -%}
MATCH (tree:FolderTree {workspace_id: {{ workspace }}}) SET tree.revision = randomUUID()
{%- endmacro %}
