import asyncio
import json

import pytest
from mcp import Client, StdioServerParameters


def converse(served, conversation, *options, mode="auto"):
    """Start the bridge exactly as `engram connect` tells a client to."""
    launch = json.loads(served.output("connect", "cursor", *options))["mcpServers"]["engram"]

    async def run():
        async with Client(StdioServerParameters(**launch), mode=mode) as client:
            return await conversation(client)

    return asyncio.run(run())


def replies(store, *messages, **variables):
    lines = "".join(f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in messages)
    return [json.loads(line) for line in store.output("mcp", stdin=lines, **variables).splitlines()]


def request(request_id, method="tools/list", **params):
    return {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params}


@pytest.mark.parametrize(("mode", "year"), [("legacy", "2025"), ("auto", "2026")])
def test_the_official_client_remembers_and_recalls_on_each_revision(served, mode, year):
    fact = f"The damson-{year} relay answers “naïve” probes\nwith 佳."

    async def conversation(client):
        await client.call_tool("remember", {"content": fact})
        recalled = await client.call_tool("recall", {"query": f"damson-{year} relay"})
        return client.protocol_version, recalled.structured_content["memories"]

    version, memories = converse(served, conversation, mode=mode)
    assert version.startswith(year)
    assert fact in [memory["content"] for memory in memories]


def test_toolsets_choose_what_is_listed(served):
    async def names(client):
        return {tool.name for tool in (await client.list_tools()).tools}

    governance = converse(served, names, "--toolsets", "governance")
    assert "create_user" in governance
    assert "remember" not in governance


def test_each_bridge_has_its_own_working_memory(served):
    async def recalled(client):
        reply = await client.call_tool("recall", {"query": "greengage-cache"})
        return sum("greengage" in each["content"] for each in reply.structured_content["memories"])

    async def noting(client):
        note = {"content": "Next, warm the greengage-cache.", "scope": "working"}
        await client.call_tool("remember", note)
        return await recalled(client)

    assert converse(served, noting) == 1
    assert converse(served, recalled) == 0


def test_every_request_gets_one_reply_and_a_notification_none(served):
    notification = {"jsonrpc": "2.0", "method": "notifications/initialized"}
    unsafe_name = request("odd", "tools/call", name="a\r\nX-Injected: 佳")
    answers = replies(served, notification, "", unsafe_name, *map(request, range(20)))
    assert sorted(str(answer["id"]) for answer in answers) == sorted([*map(str, range(20)), "odd"])
    assert all(answer["result"]["tools"] for answer in answers if answer["id"] != "odd")


def test_a_bad_line_is_answered_and_the_bridge_carries_on(served):
    answers = replies(served, "{oops", "[1]", "[" * 100_000, request(7))
    codes = sorted(answer["error"]["code"] for answer in answers if answer["id"] is None)
    assert codes == [-32700, -32700, -32600]
    assert [answer["id"] for answer in answers if "result" in answer] == [7]


def test_a_service_that_is_down_is_an_error_that_says_how_to_start_it(store):
    (answer,) = replies(
        store, request(1), ENGRAM_URL=f"http://127.0.0.1:{store.port}", ENGRAM_TOKEN="egm_x"
    )
    assert answer["id"] == 1
    assert answer["error"]["message"].startswith("[unavailable]")
    assert "engram serve" in answer["error"]["message"]


def test_a_wrong_token_is_an_error_with_the_requests_id(served):
    (answer,) = replies(served, request("a"), ENGRAM_TOKEN="egm_wrong")
    assert answer["id"] == "a"
    assert answer["error"]["message"].startswith("[unauthenticated]")
