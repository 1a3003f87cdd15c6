// Records passages' aliases and declared names, and says which names are new to their audience.
{% from 'vocabulary/rules.cypher' import passage_at %}
CALL () {
  UNWIND $aliases AS given
  {{ passage_at('given') }}
  MATCH (spelt:Entity {id: given.alias})
  MATCH (meant:Entity {id: given.name})
  CREATE (alias:Alias {name: 'alias'})-[:OF]->(passage),
    (spelt)<-[:SPELT]-(alias)-[:MEANS]->(meant)
}
UNWIND $names AS given
{{ passage_at('given') }}
WITH given.entity AS id, given.terms AS terms, given.cue AS cue, collect(passage) AS passages,
  collect(DISTINCT passage.audience) AS audiences
ORDER BY id
MATCH (entity:Entity {id: id})
LET fresh = any(audience IN audiences WHERE NOT EXISTS {
  MATCH (entity)<-[:DECLARES]-(earlier {valid_to: {{ FOREVER }}})
  WHERE earlier.audience IN [audience, $public] AND NOT earlier IN passages
})
CALL (entity, terms, cue) {
  FILTER entity.cue IS NULL
  SET entity.terms = terms, entity.cue = $workspace + cue
}
FOREACH (passage IN passages | CREATE (passage)-[:DECLARES]->(entity))
FILTER fresh
RETURN id
