"""The refusals that every surface reports, each with a stable code."""

from typing import ClassVar


class EngramError(Exception):
    """A refusal whose message names the cause and the next step."""

    code: ClassVar[str] = "internal"
    status: ClassVar[int] = 500
    retry_after: int | None = None
    """The seconds to wait, where waiting helps."""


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

    def __init__(self, message: str, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class UnavailableError(EngramError):
    code = "unavailable"
    status = 503
    retry_after = 1


def error_for(code: str, message: str) -> EngramError:
    """Rebuild the error that a service reported."""
    kinds = {kind.code: kind for kind in EngramError.__subclasses__()}
    return kinds.get(code, EngramError)(message)
