"""How to reach a Neo4j server."""

from dataclasses import dataclass

from pydantic import SecretStr


@dataclass(frozen=True, slots=True)
class Neo4jAddress:
    """A server, a login on it, and the database to use."""

    uri: str
    user: str
    password: SecretStr
    database: str = "neo4j"
