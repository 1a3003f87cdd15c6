import random
import string

import pytest

from engram_graph.domain.secrets import describe_secret


def noise(length, alphabet=string.ascii_letters + string.digits):
    """Made at run time, so that no scanner takes this file for a leak."""
    return "".join(random.Random(length).choices(alphabet, k=length))


KEY_HEADER = "-----BEGIN OPENSSH " + "PRIVATE KEY-----"


@pytest.mark.parametrize(
    ("kind", "secret"),
    [
        ("private key", f"{KEY_HEADER}\r\n{'A' * 20}{noise(50)}"),
        ("private key", rf'"{KEY_HEADER}\n{noise(64)}"'),
        ("AWS", "AKIA" + noise(16, string.ascii_uppercase)),
        ("GitHub", "ghp_" + noise(36)),
        ("Slack", "xoxb-1234567890-" + noise(24)),
        ("Anthropic", "sk-ant-api03-" + noise(80)),
    ],
    ids=range(6),
)
def test_a_live_credential_is_found_with_its_line(kind, secret):
    problem = describe_secret(f"Notes.\nTOKEN={secret}\n")

    assert problem.startswith("line 2")
    assert kind in problem


@pytest.mark.parametrize(
    "text",
    [
        "The deploy key is in the vault as ci/deploy_key, and tokens start with ghp_ or egm_.",
        f"The file begins with {KEY_HEADER} and is mode 0600.",
        "AKIAIOSFODNN7EXAMPLE",
        "ghp_" + "x" * 36,
        "task-" + noise(45),
    ],
    ids=range(5),
)
def test_talk_about_credentials_is_not_refused(text):
    assert describe_secret(text) is None
