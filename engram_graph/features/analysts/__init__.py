"""The copy of a workspace that analysts open in Neo4j Browser."""
