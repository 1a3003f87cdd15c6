"""Finding and keying the files to import."""

import subprocess

import pytest

from engram_graph.domain.repositories import normalise_repository
from engram_graph.sources.discovery import Discovery
from tests.articles.sources import write
from tests.checkouts import checkout


def found(root, *paths, **options):
    files = Discovery([str(root / path) for path in paths], **options).files
    return sorted(str(path.relative_to(root)) for path in files.values())


@pytest.mark.parametrize(
    "address",
    [
        "git@Example.com:Pottery/Kiln.git",
        "ssh://git@example.com:2222/pottery/kiln",
        "https://ana:p@ss@example.com:443/pottery/kiln.git/",
        "example.com:pottery/kiln",
        " example.com/pottery/kiln\n",
    ],
)
def test_every_address_of_a_repository_agrees(address):
    assert normalise_repository(address) == "example.com/pottery/kiln"


def test_a_key_is_the_origin_else_the_git_root_else_the_absolute_path(tmp_path):
    write(tmp_path, "cloned/docs/窯.md", "local/b.MD", "plain/c.markdown", "plain/d.txt")
    checkout(tmp_path / "cloned", "git@example.com:pottery/kiln.git")
    checkout(tmp_path / "local")
    assert set(Discovery([str(tmp_path)]).files) == {
        ("example.com/pottery/kiln", "docs/窯.md"),
        (str(tmp_path / "local"), "b.MD"),
        ("", str(tmp_path / "plain/c.markdown")),
    }


@pytest.mark.parametrize("in_git", [True, False])
def test_ignore_rules_hold_in_git_and_outside_it(tmp_path, in_git):
    write(tmp_path, "a.md", "build/b.md", "docs/x.tmp.md", "docs/keep.tmp.md", "docs/deep/y.tmp.md")
    (tmp_path / ".gitignore").write_text("build/\n*.tmp.md\n")
    (tmp_path / "docs/.gitignore").write_text("!keep.tmp.md\n")
    if in_git:
        checkout(tmp_path)
    assert found(tmp_path, ".") == ["a.md", "docs/keep.tmp.md"]
    assert found(tmp_path, "docs", "build", "build/b.md") == ["docs/keep.tmp.md"]
    assert found(tmp_path, "build", honour_ignores=False) == ["build/b.md"]


def test_a_tracked_file_is_not_ignored(tmp_path):
    write(tmp_path, "build/a.md", "build/b.md")
    (tmp_path / ".gitignore").write_text("build/\n")
    checkout(tmp_path)
    subprocess.run(["git", "-C", tmp_path, "add", "-f", "build/a.md"], check=True)
    assert found(tmp_path, ".") == ["build/a.md"]


def test_globs_select_and_a_real_name_is_never_a_glob(tmp_path):
    write(tmp_path, "a.md", "[a].md", "docs/b.md", "docs/deep/c.md")
    assert found(tmp_path, "*.md") == ["[a].md", "a.md"]
    assert found(tmp_path, "docs/**/*.md", "docs/b.md") == ["docs/b.md", "docs/deep/c.md"]
    assert found(tmp_path, "[a].md") == ["[a].md"]


def test_links_are_not_followed_out_of_a_folder(tmp_path):
    write(tmp_path, "docs/a.md", "private/diary.md")
    (tmp_path / "docs/link.md").symlink_to(tmp_path / "private/diary.md")
    (tmp_path / "docs/loop").symlink_to(tmp_path)
    assert found(tmp_path, "docs") == ["docs/a.md"]


@pytest.mark.parametrize("path", ["missing.md", "*.md", "a**b"])
def test_a_path_that_names_nothing_fails_and_covers_nothing(tmp_path, path):
    discovery = Discovery([str(tmp_path / path)])
    assert list(discovery.failures) == [tmp_path / path]
    assert not discovery.areas
