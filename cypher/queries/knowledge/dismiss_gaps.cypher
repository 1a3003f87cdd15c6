// Erases these questions.
UNWIND $ids AS id MATCH (gap:Gap {id: id}) DELETE gap
