// Sets the highest classification that a human or an agent may read.
MATCH (member:Principal {id: $member}) SET member.clearance = $clearance
