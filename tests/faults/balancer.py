"""A load balancer on loopback that never sends two requests in a row to the same service."""

import itertools
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def alternating(ports):
    """Yield the balancer's URL."""
    turns = itertools.cycle(ports)

    class Forwarder(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            with closing(HTTPConnection("127.0.0.1", next(turns), timeout=120)) as service:
                service.request(self.command, self.path, body, dict(self.headers))
                reply = service.getresponse()
                self.send_response_only(reply.status)
                for name, value in reply.getheaders():
                    if name.lower() != "transfer-encoding":
                        self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply.read())

        do_GET = do_POST = forward  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
