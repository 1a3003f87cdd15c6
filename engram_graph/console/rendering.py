"""Draws a template, under headers that keep stored text from ever running."""

from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse, Response

from engram_graph.console.differences import differences
from engram_graph.console.markup import article_html, plain_words
from engram_graph.console.pictures import lay_out, strongest_links
from engram_graph.console.visits import address
from engram_graph.domain.identifiers import digest

_FOLDER = Path(__file__).parent
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

PAGES = frozenset(path.stem for path in (_FOLDER / "templates" / "pages").glob("*.html"))


def render(template: str, status: int = 200, /, **context: object) -> Response:
    """Return a template as a response."""
    return HTMLResponse(_environment().get_template(template).render(context), status, _HEADERS)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        address=address,
        asset=_asset,
        differences=differences,
        last_days=_last_days,
        lay_out=lay_out,
        strongest_links=strongest_links,
    )
    environment.filters.update(
        article=article_html, plain=plain_words, thousands="{:,}".format, zip=zip
    )
    return environment


@cache
def _asset(name: str) -> str:
    """Return an address that changes with the file, so that no browser keeps an old one."""
    return address(f"static/{name}", v=digest((_FOLDER / "static" / name).read_text("utf-8"))[:8])


def _last_days(count: int) -> list[str]:
    today = datetime.now(UTC).date()
    return [(today - timedelta(days=back)).isoformat() for back in reversed(range(count))]
