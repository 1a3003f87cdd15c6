"""That a backup serves again is shown by `test_kept_stores.py`, whose store is one."""

import stat
from zipfile import ZipFile

import pytest

from engram_graph.domain.errors import ConflictError, InvalidError
from engram_graph.runtime.backups import create_backup, restore_backup
from tests.portability.kept_stores import FIRST

BACKUP = FIRST / "store.zip"


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def test_a_backup_is_private_keeps_saved_tokens_and_replaces_nothing(home, tmp_path):
    restore_backup(BACKUP, home)
    (home / "identities/scout").mkdir(parents=True)
    (home / "identities/scout/client.json").write_text("{}")
    (home / "server.log").write_text("left behind")
    again = tmp_path / "again.zip"
    create_backup(home, again)

    with ZipFile(again) as archive:
        names = set(archive.namelist())
    assert {"client.json", "identities/scout/client.json", "neo4j/password"} <= names
    assert "server.log" not in names
    modes = [stat.S_IMODE(p.stat().st_mode) for p in (again, home / "client.json", home / "neo4j")]
    assert modes == [0o600, 0o600, 0o700]
    with pytest.raises(ConflictError, match="not overwritten"):
        create_backup(home, again)
    with pytest.raises(ConflictError, match="replaces nothing"):
        restore_backup(again, home)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: whole[:-200],
        lambda whole: whole[:60] + bytes(8) + whole[68:],
        lambda whole: whole.replace(b"engram-backup 1", b"engram-backup 2"),
        lambda whole: whole.replace(b"client.json", b"../ent.json"),
        lambda whole: (FIRST / "workspace.jsonl").read_bytes(),
    ],
    ids=["cut", "damaged", "newer", "escaping", "an export"],
)
def test_a_bad_backup_restores_nothing(spoil, home, tmp_path):
    (tmp_path / "bad.zip").write_bytes(spoil(BACKUP.read_bytes()))
    with pytest.raises(InvalidError, match="Nothing was restored"):
        restore_backup(tmp_path / "bad.zip", home)
    assert {path.name for path in tmp_path.rglob("*")} == {"home", "bad.zip"}
