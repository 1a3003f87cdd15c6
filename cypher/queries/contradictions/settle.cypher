// Records which of a review's notes was kept, which takes it out of the inbox.
MATCH (review:Review {id: $id}) SET review.kept = $kept, review.awaits = null
