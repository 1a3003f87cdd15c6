// Says that a process is about to change the schema.
CREATE (:Turn {name: 'turn'})
