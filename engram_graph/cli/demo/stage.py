"""What the walkthrough is played on: an MCP connection for each identity, and a narrator."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import TextContent
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from engram_graph.domain.errors import EngramError, error_for

# Background work may first have to download its model.
_PATIENCE_SECONDS = 600


@dataclass(frozen=True)
class Actor:
    """One identity, calling over MCP with its own token."""

    name: str
    id: str
    client: Client

    async def call(self, tool: str, /, **arguments: Any) -> Any:
        """Return a tool's reply, or raise its refusal."""
        result = await self.client.call_tool(tool, arguments)
        if not result.is_error:
            return result.structured_content
        text = "".join(part.text for part in result.content if isinstance(part, TextContent))
        code, _, message = text.removeprefix("[").partition("] ")
        raise error_for(code, message)

    async def recall(self, query: str | None = None, **arguments: Any) -> list[str]:
        """Return the texts that a recall gives, best first."""
        reply = await self.call("recall", query=query, **arguments)
        return [memory["content"] for memory in reply["memories"]]

    async def refusal(self, tool: str, /, **arguments: Any) -> str | None:
        """Return the code that a call is refused with, if it is."""
        try:
            await self.call(tool, **arguments)
        except EngramError as error:
            return error.code
        return None


class Stage:
    """Connects actors, tells what they do, and stops at the first outcome that is not as told."""

    def __init__(self, url: str, stack: AsyncExitStack) -> None:
        self.checks = 0
        self._url = url
        self._stack = stack
        self._console = Console(highlight=False)

    async def enter(self, name: str, token: dict[str, Any]) -> Actor:
        """Connect with a token that has just been issued."""
        http = httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {token['raw_key']}"},
            timeout=_PATIENCE_SECONDS,
            # Plain HTTP must not hand the token to a proxy.
            trust_env=self._url.startswith("https:"),
        )
        await self._stack.enter_async_context(http)
        transport = streamable_http_client(f"{self._url}/api/mcp?toolsets=all", http_client=http)
        client = await self._stack.enter_async_context(Client(transport))
        return Actor(name, token["user_id"], client)

    def act(self, title: str) -> None:
        """Begin a part."""
        self._console.print(Text(f"\n{title}", "bold"))

    def tell(self, actor: Actor, doing: str) -> None:
        """Say what an actor does."""
        self._print(Text.assemble((actor.name, "cyan"), " ", doing), 2)

    def check(self, holds: object, outcome: str) -> None:
        """Show an outcome, or stop if it did not come about."""
        if not holds:
            raise EngramError(f"The demo expected this, and it did not hold: {outcome}")
        self.checks += 1
        self._print(Text.assemble(("ok ", "green"), outcome), 4)

    async def soon(self, holds: Callable[[], Awaitable[object]], outcome: str) -> None:
        """Check an outcome of background work."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        with self._console.status("Waiting for background work"):
            while not (held := await holds()) and time.monotonic() < deadline:
                await asyncio.sleep(0.1)
        self.check(held, outcome)

    def _print(self, text: Text, indent: int) -> None:
        self._console.print(Padding.indent(text, indent))
