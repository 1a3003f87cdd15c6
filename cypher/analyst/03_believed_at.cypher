// What was believed at an instant
// Put a time in place of null, as in '2027-03-01T09:30:00Z'. Left null, it looks at the last
// moment before the newest correction.
WITH datetime(null) AS asked
OPTIONAL MATCH (corrected:Version {ended_as: 'superseded'})
WITH asked, max(corrected.valid_to) - 1 AS before_correction
// Instants are stored as microseconds since 1970.
WITH coalesce(asked.epochSeconds * 1000000 + asked.microsecond, before_correction,
  timestamp() * 1000) AS at
MATCH (memory:Memory)-[:HAS_VERSION]->(version)
WHERE version.valid_from <= at < version.valid_to
RETURN left(version.text, 200) AS believed, coalesce(version.ended_as, 'still holds') AS since_then,
  toString(datetime({epochMillis: at / 1000})) AS at
ORDER BY version.valid_from DESC LIMIT 1000
