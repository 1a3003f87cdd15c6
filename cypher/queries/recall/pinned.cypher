// Which entities in view do these ids stand for, aliases included, and how are they spelt?
{% import 'recall/ways.cypher' as ways %}
{{ ways.seeds(parts) }}
RETURN seed
