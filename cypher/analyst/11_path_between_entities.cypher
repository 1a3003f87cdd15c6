// Path between two entities
// The shortest way from one to the other through current memories. List two keys, as in
// ['ledger-api', 'portal-web'], or leave the list empty for the two busiest.
WITH [] AS wanted
MATCH (entity:Entity)<-[:ABOUT|MENTIONS]-(passage {valid_to: 4611686018427387904})
WHERE wanted = [] OR entity.key IN wanted
WITH entity, count(passage) AS passages ORDER BY passages DESC, entity.key LIMIT 2
WITH collect(entity) AS ends WHERE size(ends) = 2
WITH ends[0] AS one, ends[1] AS other
MATCH path = shortestPath((one)-[:ABOUT|MENTIONS|HAS_PASSAGE*..12]-(other))
WHERE all(step IN nodes(path) WHERE step:Entity OR step.valid_to = 4611686018427387904)
RETURN path
