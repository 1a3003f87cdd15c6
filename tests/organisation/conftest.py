"""A workspace with folders, and someone in each role."""

import pytest

DEPLOY = "Deploy the billing-api with the blue-green script, then watch the error rate."


@pytest.fixture
def org(ada):
    """Ada, with the folders /eng/flows, /eng/notes and /exec."""
    for path in ("/eng/flows", "/eng/notes", "/exec"):
        ada.create_folder(path=path)
    return ada


@pytest.fixture
def member(org):
    """Add a human with a role in a folder."""

    def add(role, path="/eng"):
        user = org.add_user(role.title())
        org.set_folder_role(user_id=user.id, path=path, role=role)
        return user

    return add


@pytest.fixture
def filed(org):
    """Capture and approve a memory, and return its id."""

    def file(content=DEPLOY, path="/eng/flows", by=org, **arguments):
        memory_id = by.capture_memory(content=content, path=path, **arguments)["memory_id"]
        org.approval_action(memory_id=memory_id, action="approve")
        return memory_id

    return file


@pytest.fixture
def integration(org):
    """Mint an integration token, and connect with it."""

    def mint(folders=("/eng",), **limits):
        return org.with_token(org.mint_token(name="bot", folders=folders, **limits)["raw_key"])

    return mint
