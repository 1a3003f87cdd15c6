// One article for each owner's file, and declared vocabulary by the word that announces it.
CREATE CONSTRAINT article_source IF NOT EXISTS FOR (n:Memory) REQUIRE n.source_key IS UNIQUE;
CREATE INDEX entity_cue IF NOT EXISTS FOR (n:Entity) ON (n.cue);
