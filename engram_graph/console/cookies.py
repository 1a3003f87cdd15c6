"""The cookie that keeps a browser signed in, and the checks on where a form came from."""

import hmac
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response

from engram_graph.domain.errors import ForbiddenError
from engram_graph.features.console.signing_in import BROWSER_SECONDS

ROOT = "/console"


def secret_of(request: Request) -> str:
    """Return the secret in the browser's cookie, or nothing."""
    return request.cookies.get(_name(request), "")


def keep_secret(request: Request, response: Response, secret: str) -> Response:
    """Have the browser keep a secret, or forget it if it is empty."""
    response.set_cookie(
        _name(request),
        secret,
        max_age=BROWSER_SECONDS if secret else 0,
        # Browsers send a host's cookies to all of its ports; the path keeps this one out of the
        # requests to whatever else runs on localhost.
        path=ROOT,
        secure=request.headers.get("origin", request.url.scheme).startswith("https"),
        httponly=True,
        samesite="lax",
    )
    return response


def form_key(request: Request) -> str:
    """Return what this browser's forms must carry, which no other site can read."""
    return hmac.new(secret_of(request).encode(), b"form", "sha256").hexdigest()


def check_form_key(request: Request, given: object) -> None:
    """Refuse a form that was not drawn for this browser."""
    if not hmac.compare_digest(str(given).encode(), form_key(request).encode()):
        raise ForbiddenError("This form is from an earlier sign-in. Reload the page.")


def comes_from_here(request: Request) -> bool:
    """Tell whether no other page started a request. SameSite lets other ports' pages through."""
    if site := request.headers.get("sec-fetch-site"):
        return site in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is None or urlsplit(origin).netloc == request.headers.get("host")


def _name(request: Request) -> str:
    # Two services on one host must not sign each other's users out.
    return f"engram_{request.url.port or 0}"
