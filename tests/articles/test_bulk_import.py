"""The script that loads notes from JSON Lines."""

import os
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "bulk_import.py"


def test_bad_lines_are_named_and_the_rest_are_stored_once(ada, tmp_path):
    lines = ['{"content": "Clay shrinks."}', "", "{oops", '{"text": "x"}', '{"content": "窯"}']
    (tmp_path / "notes.jsonl").write_text("\r\n".join(lines), encoding="utf-8-sig")
    for summary in ("2 stored, 0 updated, 0 skipped", "0 stored, 0 updated, 2 skipped"):
        done = subprocess.run(
            [sys.executable, SCRIPT, tmp_path / "notes.jsonl"],
            env=os.environ | {"ENGRAM_URL": ada.url, "ENGRAM_TOKEN": ada.token},
            capture_output=True,
            text=True,
        )
        assert (done.returncode, done.stdout) == (1, f"{summary}, 2 failed\n")
        assert "line 3: not JSON" in done.stderr
        assert "line 4: note.content: is required" in done.stderr
