// What are these entities called in the passages that the viewer may recall?
{% from 'passages/links.cypher' import naming %}
UNWIND $ids AS wanted
CALL (wanted) {
  {{ naming(1) }}
  RETURN link.name AS name LIMIT 1
}
RETURN wanted AS id, name
