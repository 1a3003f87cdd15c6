// The indexes behind standing rules, promotion candidates, fading, citations and proposals.
CREATE CONSTRAINT citation_id IF NOT EXISTS FOR (n:Citation) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT proposal_id IF NOT EXISTS FOR (n:Proposal) REQUIRE n.id IS UNIQUE;

CREATE INDEX memory_enforcement IF NOT EXISTS FOR (n:Memory) ON (n.audience, n.enforcement);
CREATE INDEX memory_successes IF NOT EXISTS FOR (n:Memory) ON (n.workspace_id, n.successes);
CREATE INDEX memory_fades IF NOT EXISTS FOR (n:Memory) ON (n.fades);
CREATE INDEX proposal_human IF NOT EXISTS FOR (n:Proposal) ON (n.human_id, n.id);
