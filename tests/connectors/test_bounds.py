import pytest
from starlette.responses import RedirectResponse

from engram_graph.domain.errors import ForbiddenError, InvalidError
from engram_graph.features.connectors.allowed import allowed_remote
from tests.connectors.syncs import Synced, changes, served, write
from tests.serving import listening

PAGE = {"page.md": "# Page\n\nThis may be read."}


@pytest.fixture
def outside(tmp_path):
    write(tmp_path / "allowed-not", {"private.md": "# Private\n\nThis may not be read."})
    return tmp_path / "allowed-not"


def refusal(admin, location, kind="folder", **more):
    given = {"name": "x", "kind": kind, "location": str(location), "path": "/docs"}
    return admin.refusal("create_connector", **given | more)


def test_nothing_is_allowed_by_default(ada, outside):
    assert "ENGRAM_CONNECTOR_ROOTS" in refusal(ada, outside)
    assert "ENGRAM_CONNECTOR_REMOTES" in refusal(ada, outside, "git")
    assert [folder["path"] for folder in ada.list_tree()["folders"]] == ["/"]


def test_no_spelling_of_a_path_leaves_the_root(ada, root, outside):
    (root / "link").symlink_to(outside)
    for location in (outside, root / ".." / outside.name, root / "link", outside / "missing"):
        assert refusal(ada, location).startswith("[forbidden]")
    for location in ("allowed", "~", f"{root}/\0"):
        assert refusal(ada, location).startswith("[invalid]")


def test_links_in_a_source_are_not_followed(ada, root, repository, outside):
    for folder in (root, repository.path):
        write(folder, PAGE)
        (folder / "file.md").symlink_to(outside / "private.md")
        (folder / "folder").symlink_to(outside)
    repository.commit()
    for connector in (Synced(ada, root), Synced(ada, repository.path, "git")):
        assert changes(connector.first) == {"created": 1, "skipped": 2}
    assert (
        "leaves the repository"
        in Synced(ada, repository.path, "git", subdirectory="folder").first["error"]
    )
    assert "is missing" in Synced(ada, root / "*").first["error"]
    assert set(served(ada)) == {"Page"}


def test_the_bounds_are_checked_on_every_run(ada, root, outside, settings):
    write(root / "docs", PAGE)
    connector = Synced(ada, root / "docs")
    (root / "docs").rename(root / "before")
    (root / "docs").symlink_to(outside)
    assert "ENGRAM_CONNECTOR_ROOTS" in connector.again()["error"]
    assert set(served(ada)) == {"Page"}


def test_a_root_can_belong_to_one_workspace(ada, operator, root, settings):
    settings.connector_roots = [f"{root}/{{workspace_id}}"]
    own = root / ada.whoami()["workspace_id"]
    write(own, PAGE)
    connector = Synced(ada, own)
    stranger = operator.add_workspace()
    assert connector.first["status"] == "succeeded"
    assert refusal(stranger, own).startswith("[forbidden]")
    for tool in ("get_sync_status", "trigger_sync", "pause_connector", "delete_connector"):
        assert stranger.refusal(tool, **connector.ref).startswith("[not_found]")


def test_connectors_are_for_admins(bo, root):
    assert refusal(bo, root).startswith("[forbidden]")
    assert bo.refusal("list_connectors").startswith("[forbidden]")


def test_a_branch_or_subdirectory_cannot_be_an_option_or_climb(ada, repository):
    for more in ({"branch": "--upload-pack=x"}, {"subdirectory": "../.."}):
        assert refusal(ada, repository.path, "git", **more).startswith("[invalid]")


ALLOWED = ["https://git.test/team", "git@git.test:team/", "/srv/docs.git"]


@pytest.mark.parametrize(
    "remote", ["https://git.test/team/docs.git", "git@git.test:team/a/b", "file:///srv/docs.git"]
)
def test_a_remote_at_or_below_a_listed_one_is_allowed(remote):
    assert allowed_remote(remote, ALLOWED) == remote


@pytest.mark.parametrize(
    "remote",
    [
        "https://git.test/team-b/docs",
        "https://git.test/team/../other",
        "https://git.test/team/%2e%2e/other",
        "https://git.test/team/docs?x=1",
        "https://git.test/team/docs\n",
        "https://git.test:8443/team/docs",
        "https://git.test@other.test/team/docs",
        "https://user:password@git.test/team/docs",
        "http://git.test/team/docs",
        "git@git.test:team/../other",
        "ssh://-oProxyCommand=x/team/docs",
        "ext::true",
        "--upload-pack=true",
        "/srv/docs.git/../other",
        "/srv/docs.git/inner",
    ],
)
def test_any_other_remote_is_refused(remote):
    with pytest.raises((ForbiddenError, InvalidError)):
        allowed_remote(remote, ALLOWED)


def test_git_does_not_follow_a_redirect(ada, settings, monkeypatch):
    asked = []

    async def redirecting(scope, receive, send):
        if scope["type"] == "http":
            asked.append(scope["path"])
            await RedirectResponse("/other/info/refs?service=git-upload-pack")(scope, receive, send)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with listening(redirecting) as address:
        monkeypatch.setattr(settings, "connector_remotes", [f"{address}/team"])
        run = Synced(ada, f"{address}/team/docs", "git").first
    assert (run["status"], asked) == ("failed", ["/team/docs/info/refs"])
