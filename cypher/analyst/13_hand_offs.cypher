// Hand-offs and their fate
// What agents have suggested, and what was decided.
MATCH (author)<-[:SUGGESTED_BY]-(recap:Recap)-[offer:SUGGESTS]->(memory)
RETURN recap.name AS hand_off, author.name AS suggested_by, memory.name AS memory,
  coalesce(offer.decision, 'pending') AS decision,
  toString(datetime({epochMillis: recap.created_at / 1000})) AS at
ORDER BY at DESC LIMIT 1000
