"""A folder and a repository that the operator allows."""

import pytest

from tests.connectors.syncs import Repository


@pytest.fixture
def settings(service):
    return service.services.settings


@pytest.fixture
def root(tmp_path, settings, monkeypatch):
    folder = tmp_path / "allowed"
    folder.mkdir()
    monkeypatch.setattr(settings, "connector_roots", [str(folder)])
    return folder


@pytest.fixture
def repository(tmp_path, settings, monkeypatch):
    made = Repository(tmp_path / "handbook")
    monkeypatch.setattr(settings, "connector_remotes", [str(made.path)])
    return made
