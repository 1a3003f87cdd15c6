// Has a principal purged anything, or ended this session, since some calls of so long ago?
LET now = {{ clock.now() }}
MATCH (principal:Principal {id: $principal})
// The lock waits out a purge or an end that is under way.
SET principal.wrote_at = now
RETURN coalesce(principal.purged_at, 0) > now - $since_first OR EXISTS {
  MATCH (session:Session {principal_id: $principal, name: $name})
  WHERE session.ended_at > now - $since_last
} AS overtaken
