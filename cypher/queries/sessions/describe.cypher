// Sets what a client says of its session.
MATCH (session:Session {id: $id}) SET session += $properties
