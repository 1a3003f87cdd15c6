import json
import os
import subprocess

import pytest

from tests.cli.stores import Store


class Launcher(Store):
    """Runs `engram` as a launcher does: with a home, a path and only what each call adds."""

    def __init__(self, home):
        self.home = home
        self.store = home / ".local/share/engram"
        self.env = {"HOME": str(home), "PATH": os.defpath}

    def serve(self, url, token):
        self.store.mkdir(parents=True, exist_ok=True)
        (self.store / "client.json").write_text(json.dumps({"url": url, "token": token}))

    def run(self, *arguments, cwd=None, **options):
        return super().run(*arguments, cwd=cwd or self.home, **options)

    def failure(self, *arguments, **options):
        """Return the exit code and the error's code."""
        done = self.run(*arguments, "--json", **options)
        return done.returncode, json.loads(done.stdout)["error"]["code"]

    def git(self, folder, *arguments):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", *author, *arguments], cwd=folder, env=self.env, check=True)

    def clone(self, name, origin=None):
        folder = self.home / name
        folder.mkdir()
        self.git(folder, "init", "-q")
        if origin:
            self.git(folder, "remote", "add", "origin", origin)
        return folder


@pytest.fixture
def offline(tmp_path):
    """A launcher on a machine that has no store."""
    return Launcher(tmp_path.resolve())


@pytest.fixture
def launcher(offline, ada):
    """A launcher whose default store is Ada's."""
    offline.serve(ada.url, ada.token)
    return offline
