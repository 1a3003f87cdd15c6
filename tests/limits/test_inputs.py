import io
import json
from contextlib import suppress

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from engram_graph.cli.bridge import Bridge
from engram_graph.cli.client import Client
from engram_graph.cli.hooks import HANDLERS, Event
from engram_graph.domain.errors import InvalidError, NotFoundError, TooLargeError
from tests.limits.test_parsers import EXAMPLES, phrase

value = phrase | st.sampled_from([None, 1, [], {}, "\ud800", "a" * 300])
fields = dict.fromkeys(("session_id", "prompt", "last_assistant_message", "model"), value)


@settings(
    max_examples=EXAMPLES // 4,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(
    name=st.sampled_from(list(HANDLERS)),
    fields=st.fixed_dictionaries({}, optional=fields),
    below=st.sampled_from(["", "", "", "\ud800", "a" * 300]),
)
@example(name="SessionStart", fields={}, below="\0")
def test_any_hook_input_is_answered_or_refused(ada, tmp_path, monkeypatch, name, fields, below):
    monkeypatch.delenv("CLAUDE_ENV_FILE", raising=False)
    event = Event(Client(ada.url, ada.token), fields | {"cwd": f"{tmp_path}/{below}"})

    with suppress(InvalidError, NotFoundError, TooLargeError):
        assert isinstance(HANDLERS[name](event), str)


def test_a_file_whose_date_is_not_read_is_stored_with_a_warning(ada):
    file = {"file_path": "a.md", "content": "---\ndate: 04/05/2026\n---\nDock 4 floods."}

    (outcome,) = ada.sync_articles(items=[file])["items"]
    assert outcome["status"] == "created"
    assert "04/05/2026" in outcome["reason"]


def test_discovery_over_stdio_without_a_version_has_invalid_params(ada, monkeypatch):
    monkeypatch.setenv("ENGRAM_URL", ada.url)
    monkeypatch.setenv("ENGRAM_TOKEN", ada.token)
    request = {"jsonrpc": "2.0", "id": 1, "method": "server/discover", "params": {}}
    output = io.BytesIO()

    Bridge(output, None).run(io.BytesIO(json.dumps(request).encode()))
    assert json.loads(output.getvalue())["error"]["code"] == -32602
