"""`engram status`."""

from engram_graph.cli.client import Client
from engram_graph.cli.listing import fetch_all
from engram_graph.cli.output import JsonFlag, command_app, print_json, say
from engram_graph.cli.store_lock import ready_holder

app = command_app()

_FAILURES_SHOWN = 5


@app.command()
def status(as_json: JsonFlag = False) -> None:
    """Say whether the service answers, and as whom. Exits with 1 if it does not."""
    holder = ready_holder()
    client = Client.configured()
    health, identity = client.get("/healthz"), client.get("/api/whoami")
    failed = fetch_all("/api/jobs", "jobs", state="failed") if identity["role"] == "admin" else None
    if as_json:
        process = {"url": client.url, "pid": holder and holder.pid}
        failed_jobs = None if failed is None else len(failed)
        print_json({**health, "failed_jobs": failed_jobs, **process, **identity})
        return
    say(f"engram is running at {client.url}" + (f" (process {holder.pid})" if holder else ""))
    say(f"You are {identity['name']} in the workspace {identity['workspace_name']}.")
    say(f"Pending jobs: {health['pending_jobs']}")
    if failed:
        say(f"Failed jobs: {len(failed)}")
        for job in failed[:_FAILURES_SHOWN]:
            say(f"  {job['job_id']} {job['kind']}: {job['error']}")
