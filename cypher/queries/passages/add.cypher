// Stores versions' passages and links them to their entities.
{% from 'passages/links.cypher' import create_link %}
{% from 'versions/validity.cypher' import currency %}
CALL () {
  UNWIND $entities AS new
  MERGE (entity:Entity {id: new.id})
  ON CREATE SET entity.key = new.key, entity.name = new.key, entity.workspace_id = $workspace
}
UNWIND $versions AS given
MATCH (version:Version {id: given.id})<-[:HAS_VERSION]-(memory)
CALL (given, version, memory) {
  UNWIND range(0, size(given.passages) - 1) AS index
  LET new = given.passages[index]
  CALL (given, version, memory, new, index) {
    WHEN size(given.passages) = 1 AND new.text = version.text THEN {
      SET version:Passage, version.strand = memory.strand, version.position = memory.position
      RETURN version AS passage
    } ELSE {
      CREATE (version)-[:HAS_PASSAGE]->(piece:Passage {
        name: new.name, text: new.text, title: version.title, headings: new.headings,
        memory_id: memory.id, number: version.number, occurred_at: version.occurred_at,
        valid_from: version.valid_from, valid_to: version.valid_to,
        memory_type: version.memory_type, strand: version.id, position: index
      })
      RETURN piece AS passage
    }
  }
  SET passage.audience = memory.audience, passage.form = memory.form,
    passage.currency = {{ currency('version.valid_to') }},
    passage.terms = new.terms, passage.sketch = new.sketch,
    passage.entity_ids = [link IN new.links | link.id],
    passage.about_ids = [link IN new.links WHERE link.about | link.id]
  CALL db.create.setNodeVectorProperty(passage, 'embedding', new.embedding)
  CALL (passage, new) {
    UNWIND new.links AS link
    MATCH (entity:Entity {id: link.id})
    {{ create_link('passage', "$(CASE WHEN link.about THEN 'ABOUT' ELSE 'MENTIONS' END)",
      'entity', 'link.name') }}
  }
  WITH collect(passage) AS passages
  UNWIND range(1, size(passages) - 1) AS index
  WITH passages[index - 1] AS earlier, passages[index] AS later
  CREATE (earlier)-[:NEXT]->(later)
}
// Read after the writes: a change of model waits for those, and else this sees it.
WITH count(*) AS added
RETURN head(COLLECT { MATCH (store:Store {id: 'store'}) RETURN store.embedding_model }) AS embedding_model
