"""`engram mcp`."""

import sys

from engram_graph.cli.bridge import Bridge
from engram_graph.cli.options import Toolsets
from engram_graph.cli.output import command_app

app = command_app()


@app.command()
def mcp(toolsets: Toolsets = None) -> None:
    """Speak MCP on stdio for the running service. `engram connect` shows how clients start it."""
    Bridge(sys.stdout.buffer, toolsets).run(sys.stdin.buffer)
