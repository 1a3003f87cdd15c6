"""The service's listening socket, and the address that clients reach it by."""

import errno
import socket

from engram_graph.domain.errors import ConflictError, InvalidError

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def service_url(host: str, port: int) -> str:
    """Return the address for clients on this machine."""
    host = _LOOPBACK_FOR.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(host: str, port: int) -> socket.socket:
    """Take the port. Clients that come before the service is ready wait in its queue."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise ConflictError(
                f"Port {port} on {host} is taken by another program. Choose another with --port."
            ) from error
        raise InvalidError(
            f"Cannot listen on {host}, port {port}: {error}. Check --host and --port."
        ) from error
