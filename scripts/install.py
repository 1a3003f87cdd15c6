"""Brings the checkout's .venv up to date. Run by scripts/setup, on the standard library alone."""

import compileall
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import time
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
VENV = CHECKOUT / ".venv"
PYTHON = VENV / "bin/python"


def succeeds(*command: str | Path) -> bool:
    """Run a command silently."""
    return subprocess.run(command, capture_output=True).returncode == 0


def ends_within(process: subprocess.Popen[bytes], seconds: float) -> bool:
    """Wait for a process, but no longer than this."""
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        return False
    return True


def run_calmly(command: list[str | Path], log: Path) -> bool:
    """Run a command, showing only its latest line as it goes, and all of them if it fails."""
    # A terminal's line is rewritten; a file gets a new one now and then.
    start, end, pause = ("\r\x1b[K", "", 0.25) if sys.stderr.isatty() else ("", "\n", 15)
    began = time.monotonic()
    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=CHECKOUT, stdout=output, stderr=output) as process,
    ):
        while not ends_within(process, pause):
            latest = log.read_text(errors="replace").strip().rpartition("\n")[2].strip()
            line = f"{time.monotonic() - began:4.0f} s  {latest}"
            width = shutil.get_terminal_size().columns - 1
            print(start + line[:width], end=end, file=sys.stderr, flush=True)
    whole = log.read_text(errors="replace") if process.returncode else ""
    print(start + whole, end="", file=sys.stderr, flush=True)
    return process.returncode == 0


def prepare_venv() -> None:
    """Make the environment, afresh if it was made elsewhere or its Python is gone."""
    origin = VENV / "origin"
    moved = origin.exists() and origin.read_bytes() != bytes(CHECKOUT)
    if moved or not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=True)
    if not origin.exists():
        origin.write_bytes(bytes(CHECKOUT))


def find_pip() -> list[str | Path]:
    """Return a command that installs into the environment."""
    if succeeds(PYTHON, "-m", "pip", "--version") or succeeds(PYTHON, "-m", "ensurepip"):
        return [PYTHON, "-m", "pip"]
    # Debian and Ubuntu leave ensurepip out of Python, but the system's pip can stand in.
    outside: list[str | Path] = [sys.executable, "-m", "pip", "--python", PYTHON]
    if succeeds(*outside, "--version"):
        return outside
    sys.exit(
        "This Python has neither ensurepip nor pip. On Debian or Ubuntu, run "
        "`sudo apt install python3-venv`, then run this again."
    )


def install(dev: bool) -> None:
    """Install the locked versions, unless the last install was of the same ones."""
    inputs = b"".join(
        (CHECKOUT / name).read_bytes() for name in ("pyproject.toml", "versions.lock")
    )
    digest, stamp = hashlib.sha256(inputs).hexdigest(), VENV / "installed"
    wanted = f"{digest} dev" if dev else digest
    if stamp.exists() and stamp.read_text().startswith(wanted):
        return
    print(f"Installing engram in {VENV}", file=sys.stderr)
    stamp.unlink(missing_ok=True)
    command = [*find_pip(), "install", "--disable-pip-version-check", "-c", "versions.lock"]
    command += ["--editable", ".[dev]" if dev else "."]
    if not run_calmly(command, VENV / "pip.log"):
        sys.exit("pip could not install engram. Mend what it reports above and run this again.")
    compileall.compile_dir(CHECKOUT / "engram_graph", quiet=2)
    stamp.write_text(wanted)


if __name__ == "__main__":
    try:
        # Two starts at once must not install over each other.
        fcntl.flock(os.open(CHECKOUT, os.O_RDONLY), fcntl.LOCK_EX)
        prepare_venv()
        install(dev="dev" in sys.argv[1:])
    except OSError as error:
        sys.exit(f"Cannot set up {VENV}: {error}. Use a checkout that you may write to.")
    except KeyboardInterrupt:
        sys.exit(130)
