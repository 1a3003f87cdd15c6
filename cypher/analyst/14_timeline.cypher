// Timeline of changes
// Each time that a wording began or ceased to hold, newest first, and who or what decided it.
MATCH (version:Version) WHERE version.valid_to > 0
UNWIND [
  {at: version.valid_from, what: version.change, by: version.decided_by},
  {at: version.valid_to, what: version.ended_as, by: version.ended_by}
] AS event
WITH version, event WHERE event.what IS NOT NULL
WITH version, event ORDER BY event.at DESC, version.created_at DESC LIMIT 200
OPTIONAL MATCH (principal:Principal {id: event.by})
RETURN toString(datetime({epochMillis: event.at / 1000})) AS at, event.what AS what,
  version.name AS wording, coalesce(principal.name, event.by) AS decided_by
ORDER BY event.at DESC, version.created_at DESC
