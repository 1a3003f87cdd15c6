// What are these entities called in the passages that the viewer may recall?
UNWIND $ids AS id
CALL (id) {
  MATCH (:Entity {id: id})<-[link:ABOUT|MENTIONS]-(passage)
  WHERE {{ fence.recallable('passage') }}
  RETURN link.name AS name LIMIT 1
}
RETURN id, name
