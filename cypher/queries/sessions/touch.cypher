// Notes that a session is still in use. It opens none.
MATCH (session:Session {key: $key}) SET session.active_at = {{ clock.now() }}
