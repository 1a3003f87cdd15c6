"""Times the console's main pages, as a signed-in browser asks for them."""

import html
import re
import statistics
import time

import httpx2

_RUNS = 9
_LISTS = ("memories", "history", "working", "inbox", "knowledge", "folders", "entities", "fleet")
_OTHERS = ("grants", "sessions", "activity", "events", "gaps", "settings")


def page_times(url: str, token: str) -> dict[str, float]:
    """Return the median milliseconds of each page, after one request to warm it."""
    with httpx2.Client(base_url=url, timeout=120, trust_env=False, follow_redirects=True) as http:
        http.post("/console/sign-in", data={"token": token}).raise_for_status()
        pages = {name: f"/console/{name}" for name in (*_LISTS, *_OTHERS)}
        pages["memory"] = _link(http, pages["memories"], "memory?id=")
        pages["the past"] = _link(http, pages["history"], "memories?as_of=")
        pages["entity"] = _link(http, pages["entities"], "entities?entity=")
        pages["search"] = _link(http, pages["entity"], "memories?q=")
        return {name: _median_ms(http, address) for name, address in pages.items()}


def _link(http: httpx2.Client, page: str, start: str) -> str:
    found = re.search(rf'href="(/console/{re.escape(start)}[^"]+)"', http.get(page).text)
    if not found:
        raise LookupError(f"{page} has no link to {start}. Use a token that owns some memories.")
    return html.unescape(found[1])


def _median_ms(http: httpx2.Client, address: str) -> float:
    times = []
    for _ in range(1 + _RUNS):
        began = time.perf_counter()
        http.get(address).raise_for_status()
        times.append((time.perf_counter() - began) * 1000)
    return round(statistics.median(times[1:]), 1)
