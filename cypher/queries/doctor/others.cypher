// What, besides memories, breaks an invariant? It looks at one workspace, or else the whole store.
{% from 'doctor/principals.cypher' import workspace_of %}
{% macro examined(workspace_id) -%}
coalesce({{ workspace_id }} = $workspace, $workspace IS NULL)
{%- endmacro %}
MATCH (principal:Principal&!Restoring) WHERE {{ examined(workspace_of('principal')) }}
  AND NOT coalesce(principal.memory_count = COUNT { (principal)<-[:OWNED_BY]-(:Memory) }, false)
RETURN 'memory_count' AS invariant, principal.id AS id
UNION ALL
MATCH (agent:Agent&!Restoring) WHERE {{ examined('agent.workspace_id') }} AND NOT coalesce(
  [(agent)-[:OWNED_BY]->(owner) | [owner.id, owner.workspace_id, owner.human_id, owner.depth + 1]]
    = [[agent.owner_id, agent.workspace_id, agent.human_id, agent.depth]], false)
RETURN 'delegation' AS invariant, agent.id AS id
UNION ALL
MATCH (grant:Grant&!Restoring) WHERE {{ examined('grant.workspace_id') }} AND NOT (
  EXISTS { (grant)-[:BY]->({id: grant.grantor_id, workspace_id: grant.workspace_id}) }
  AND EXISTS { (grant)-[:TO]->({id: grant.grantee_id, workspace_id: grant.workspace_id}) }
  AND EXISTS { (grant)-[:OF]->({workspace_id: grant.workspace_id}) })
RETURN 'grant' AS invariant, grant.id AS id
UNION ALL
MATCH (job:Job&!Restoring) WHERE {{ examined('job.workspace_id') }} AND job.state <> 'done' AND job.due_at IS NULL
RETURN CASE job.state WHEN 'failed' THEN 'failed_job' ELSE 'stranded_job' END AS invariant,
  job.id AS id
{% if 'store' in parts %}
UNION ALL
MATCH (version:Version&!Restoring) WHERE NOT EXISTS { (version)<-[:HAS_VERSION]-(:Memory) }
RETURN 'stray_text' AS invariant, coalesce(version.memory_id, elementId(version)) AS id
UNION ALL
MATCH (passage:Passage&!Version&!Restoring) WHERE NOT EXISTS { (passage)<-[:HAS_PASSAGE]-(:Version) }
RETURN 'stray_text' AS invariant, coalesce(passage.memory_id, elementId(passage)) AS id
{% endif %}
