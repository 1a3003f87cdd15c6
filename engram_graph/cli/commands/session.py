"""`engram session`."""

from engram_graph.cli.client import Client
from engram_graph.cli.identities import required_name
from engram_graph.cli.output import JsonFlag, command_app, report

app = command_app("End a named agent's session.")


@app.command()
def end(as_json: JsonFlag = False) -> None:
    """End the session that ENGRAM_SESSION names, or else the agent's current one."""
    ended = Client.named(required_name()).post("/api/sessions/end")
    report(ended, "Ended the session." if ended["ended"] else "No session was open.", as_json)
