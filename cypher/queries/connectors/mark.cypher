// Records what each article's file held when it was last synced.
UNWIND $marks AS mark
MATCH (memory:Memory {id: mark[0]}) SET memory.synced_digest = mark[1]
