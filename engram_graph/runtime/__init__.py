"""Fetches and supervises the local Neo4j and the models."""
