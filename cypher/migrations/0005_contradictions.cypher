// Pairs of notes that the detector has put to their owner.
CREATE CONSTRAINT review_id IF NOT EXISTS FOR (n:Review) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT review_pair IF NOT EXISTS FOR (n:Review) REQUIRE n.pair IS UNIQUE;
CREATE INDEX review_inbox IF NOT EXISTS FOR (n:Review) ON (n.awaits, n.id);
