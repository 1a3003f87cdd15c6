"""Git repositories for tests."""

import subprocess


def git(folder, *arguments):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    command = ["git", *author, "-c", "commit.gpgsign=false", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)


def checkout(folder, origin=None):
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "-q", "-b", "main")
    if origin:
        git(folder, "remote", "add", "origin", origin)
    return folder
