// Records that these notes have just been said, in this order, whether or not they were new.
LET now = {{ clock.now() }}
UNWIND range(0, size($ids) - 1) AS index
MATCH (memory:Memory {id: $ids[index]})
SET memory.said_at = now + index
