// Puts each pair of versions to the owner of the older, unless that was done before.
UNWIND $reviews AS new
MATCH (older:Version {id: new.old}), (newer:Version {id: new.new})
MERGE (review:Review {pair: new.pair})
ON CREATE SET review.id = new.id, review.name = 'possible contradiction',
  review.owner_id = new.owner_id, review.awaits = new.owner_id, review.reason = new.reason,
  review.created_at = {{ clock.now() }}
WITH review, older, newer, new WHERE review.id = new.id
CREATE (older)<-[:OF {side: 'old'}]-(review)-[:OF {side: 'new'}]->(newer)
