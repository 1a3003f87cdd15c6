// Sets or lifts a principal's quotas.
MATCH (head:Principal {id: $head}) SET head += $quotas
