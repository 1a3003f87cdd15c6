"""Reads the server's settings, and words what is wrong with them."""

from typing import Any

from pydantic import ValidationError

from engram_graph.domain.errors import InvalidError
from engram_graph.locations import store_home
from engram_graph.runtime.address import Neo4jAddress
from engram_graph.settings import Settings


def read_settings(**options: Any) -> Settings:
    """Read the `ENGRAM_*` variables, under the options that were given."""
    given = {name: value for name, value in options.items() if value is not None}
    try:
        settings = Settings(home=store_home(), **given)
    except ValidationError as error:
        faults = (f"ENGRAM_{str(e['loc'][0]).upper()}: {e['msg']}." for e in error.errors())
        raise InvalidError(f"{' '.join(faults)} Correct or unset it.") from None
    if settings.neo4j_uri and not settings.neo4j_password:
        raise InvalidError("ENGRAM_NEO4J_URI is set without ENGRAM_NEO4J_PASSWORD. Set both.")
    if not settings.host.strip():
        raise InvalidError("--host is empty. Give an address, such as 127.0.0.1.")
    return settings


def external_address(settings: Settings) -> Neo4jAddress | None:
    """Return the Neo4j that the settings name, if they name one."""
    if not (settings.neo4j_uri and settings.neo4j_password):
        return None
    login = settings.neo4j_user, settings.neo4j_password
    return Neo4jAddress(settings.neo4j_uri, *login, settings.neo4j_database)
