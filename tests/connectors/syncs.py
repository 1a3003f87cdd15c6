"""Drives connectors, and makes local repositories for them."""

from tests.checkouts import checkout, git
from tests.clients import eventually


class Repository:
    def __init__(self, path):
        self.path = checkout(path)

    def git(self, *arguments):
        return git(self.path, *arguments)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-m", "Change")
        return self.git("rev-parse", "HEAD").stdout.strip()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


class Synced:
    """A connector whose first run has ended."""

    def __init__(self, admin, location, kind="folder", **more):
        self.admin = admin
        given = {"name": "docs", "path": "/docs", "interval_minutes": 0} | more
        made = admin.create_connector(kind=kind, location=str(location), **given)
        self.ref = {"connector_id": made["connector_id"]}
        self.first = self.ended()

    def runs(self):
        return self.admin.get_sync_status(**self.ref)["runs"]

    def ended(self):
        return eventually(lambda: (run := self.runs()[0])["finished_at"] and run)

    def again(self):
        self.admin.trigger_sync(**self.ref)
        return self.ended()


def changes(run):
    return {status: count for status, count in run["files"].items() if count}


def served(principal):
    """Return the id of each article that is served, by title."""
    return {a["title"]: a["article_id"] for a in principal.list_articles()["articles"]}
