"""From an HTTP request to a call, and from a refusal to a response."""

from starlette.datastructures import Headers
from starlette.responses import JSONResponse

from engram_graph.domain import limits
from engram_graph.domain.errors import EngramError, InvalidError, UnauthenticatedError
from engram_graph.features.core.call import Call, Services
from engram_graph.features.identity.credentials import authenticate

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


def call_from(services: Services, headers: Headers) -> Call:
    """Authenticate a request. It waits on the database, so run it off the event loop."""
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise UnauthenticatedError(
            "Send the header `Authorization: Bearer egm_...`; `engram connect` prints yours."
        )
    caller = authenticate(services.database, token.strip())
    session = headers.get("engram-session") or None
    if session and len(session) > limits.NAME_CHARACTERS:
        raise InvalidError(f"Engram-Session may have {limits.NAME_CHARACTERS} characters at most.")
    return Call(services, caller, session)


def refusal(error: EngramError, status: int | None = None) -> JSONResponse:
    """Return the one shape that every HTTP error has."""
    return JSONResponse(
        {"error": {"code": error.code, "message": str(error)}},
        status or error.status,
        _HEADERS.get(error.status),
    )
