"""Carries MCP messages between a client's stdio and the service's HTTP endpoint.

It forwards them unread but for their routing fields, so it needs no SDK and starts at once.
"""

import json
import secrets
from base64 import b64encode
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Any, BinaryIO
from urllib.parse import urlencode

from engram_graph.cli.client import Client, chosen_session
from engram_graph.domain.errors import EngramError, UnavailableError, error_for

_CALLS_AT_ONCE = 16
_PARSE_ERROR, _INVALID_REQUEST, _INTERNAL_ERROR = -32700, -32600, -32603
_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_NAMED_BY = {"tools/call": "name", "prompts/get": "name", "resources/read": "uri"}


class Bridge:
    """One client's conversation with the service."""

    def __init__(self, output: BinaryIO, toolsets: str | None) -> None:
        self._output = output
        self._writing = Lock()
        self._target = "/api/mcp" + (f"?{urlencode({'toolsets': toolsets})}" if toolsets else "")
        self._session = chosen_session() or secrets.token_hex(16)
        self._agreed_version: str | None = None

    def run(self, lines: Iterable[bytes]) -> None:
        """Answer every request, side by side, until the input ends."""
        with ThreadPoolExecutor(_CALLS_AT_ONCE) as pool:
            for line in lines:
                if line.strip():
                    pool.submit(self._carry, line)

    def _carry(self, line: bytes) -> None:
        if reply := self._answer(line):
            with self._writing:
                self._output.write(json.dumps(reply, separators=(",", ":")).encode() + b"\n")
                self._output.flush()

    def _answer(self, line: bytes) -> dict[str, Any] | None:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError) as error:
            return _error(None, _PARSE_ERROR, f"[invalid] That line is not JSON: {error}")
        if not isinstance(message, dict):
            return _error(None, _INVALID_REQUEST, "[invalid] Send one JSON-RPC object on a line.")
        # The service keeps no connection state, so a notification has nothing there to act on.
        if "id" not in message or "result" in message or "error" in message:
            return None
        try:
            reply = self._forward(message, line)
        except EngramError as error:
            return _error(message["id"], _INTERNAL_ERROR, f"[{error.code}] {error}")
        if message.get("method") == "initialize":
            self._agreed_version = _field(reply, "result", "protocolVersion")
        # A refusal by the transport comes without the id that the client waits on.
        return {**reply, "id": message["id"]}

    def _forward(self, message: dict[str, Any], line: bytes) -> dict[str, Any]:
        # Read for each call, so that the bridge follows a service that starts late or moves.
        client = Client.configured()
        status, body = client.exchange("POST", self._target, line, self._headers(message))
        try:
            reply: dict[str, Any] = json.loads(body)
            if "jsonrpc" in reply:
                return {**reply}
            raise error_for(reply["error"]["code"], reply["error"]["message"])
        except (ValueError, KeyError, TypeError):
            raise UnavailableError(
                f"{client.url} answered {status}, but not as engram does. Check the address."
            ) from None

    def _headers(self, message: dict[str, Any]) -> dict[str, str]:
        method = _field(message, "method") or ""
        mirrored = {
            "MCP-Protocol-Version": _field(message, "params", "_meta", _VERSION_KEY)
            or self._agreed_version,
            "Mcp-Method": method,
            "Mcp-Name": _field(message, "params", _NAMED_BY.get(method, "")),
        }
        return {
            "Accept": "application/json, text/event-stream",
            "Engram-Session": self._session,
            **{name: _header_value(value) for name, value in mirrored.items() if value},
        }


def _field(value: Any, *path: str) -> str | None:
    """Return the string at a path of keys, if there is one."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else None


def _header_value(text: str) -> str:
    """Wrap what a header cannot carry, as the protocol prescribes."""
    if text.isascii() and text.isprintable() and text == text.strip() and text[:2] != "=?":
        return text
    return f"=?base64?{b64encode(text.encode(errors='replace')).decode()}?="


def _error(request_id: object, code: int, message: str) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": message}}
