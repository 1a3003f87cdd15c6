// Removes a locked note's proposal.
MATCH (:Memory {id: $id})<-[:OF]-(proposal:Proposal) DETACH DELETE proposal
