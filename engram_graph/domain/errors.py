"""The refusals that every surface reports, each with a stable code."""

from typing import ClassVar


class EngramError(Exception):
    """A refusal whose message names the cause and the next step."""

    code: ClassVar[str] = "internal"
    status: ClassVar[int] = 500


class InvalidError(EngramError):
    code = "invalid"
    status = 400


class UnauthenticatedError(EngramError):
    code = "unauthenticated"
    status = 401


class ForbiddenError(EngramError):
    code = "forbidden"
    status = 403


class NotFoundError(EngramError):
    code = "not_found"
    status = 404


class ConflictError(EngramError):
    code = "conflict"
    status = 409


class TooLargeError(EngramError):
    code = "too_large"
    status = 413


class RateLimitedError(EngramError):
    code = "rate_limited"
    status = 429


class UnavailableError(EngramError):
    code = "unavailable"
    status = 503


def error_for(code: str, message: str) -> EngramError:
    """Rebuild the error that a service reported."""
    kinds = {kind.code: kind for kind in EngramError.__subclasses__()}
    return kinds.get(code, EngramError)(message)
