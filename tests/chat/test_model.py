import json

from starlette.responses import Response

from tests.chat.turns import refused, say


def test_a_model_calls_a_tool_and_words_the_reply(ada, model):
    ada.note("The on-call rota changes on Mondays.")
    model.calls("recall", {"query": "on-call rota"})
    model.says("On Mondays.")
    earlier = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi"}]
    reply = say(ada, messages=[*earlier, {"role": "user", "content": "When does it change?"}])
    assert reply["reply"] == "On Mondays."
    assert [call["tool"] for call in reply["calls"]] == ["recall"]
    sent = model.requests[1]["messages"]
    assert [m["role"] for m in sent] == ["system", "user", "assistant", "user", "assistant", "tool"]
    assert sent[-1]["tool_call_id"] == "call_1"
    assert "changes on Mondays" in sent[-1]["content"]
    assert model.keys == ["Bearer model-key"] * 2


def test_a_model_has_only_its_callers_tools_and_view(ada, bo, model):
    ada.note("The merger is called heron.")
    model.calls("recall", {"query": "merger"})
    model.calls("create_user", {"name": "Eve"})
    model.says("I could not.")
    reply = say(bo, "Find the merger, and add Eve.")
    offered = [tool["function"]["name"] for tool in model.requests[0]["tools"]]
    assert "recall" in offered
    assert "create_user" not in offered
    assert reply["calls"][1]["error"].startswith("[forbidden]")
    assert reply["confirmation"] is None
    assert "heron" not in json.dumps(model.requests)


def test_a_models_change_waits_and_its_token_never_reaches_the_model(ada, model):
    history = [{"role": "user", "content": "Make me a token."}]
    model.calls("create_token", {"name": "laptop"})
    card = say(ada, messages=history)["confirmation"]
    assert "laptop" not in str(ada.list_tokens())
    model.says("Here it is.")
    reply = say(ada, messages=history, confirm=card)
    token = reply["calls"][0]["result"]["raw_key"]
    assert reply["reply"] == "Here it is."
    assert ada.with_token(token).id == ada.id
    model.says("Noted.")
    say(ada, f"Is {token} mine?", messages=[{"role": "assistant", "content": f"Key:\n{token}"}])
    assert len(model.requests) == 3
    assert token[4:] not in json.dumps(model.requests)


def test_a_confirmed_result_is_shown_even_if_the_model_then_fails(ada, model):
    history = [{"role": "user", "content": "Make me a token."}]
    model.calls("create_token", {"name": "laptop"})
    reply = say(ada, messages=history, confirm=say(ada, messages=history)["confirmation"])
    assert reply["calls"][0]["result"]["raw_key"].startswith("egm_")


def test_a_models_mistakes_go_back_to_it(ada, model):
    for tool, arguments in [("recall", "{oops"), ("recall", "[1]"), ("chat", {}), ("forget", {})]:
        model.calls(tool, arguments)
    model.says("Sorry.")
    codes = [call["error"].split()[0] for call in say(ada, "Go on.")["calls"]]
    assert codes == ["[invalid]", "[invalid]", "[not_found]", "[invalid]"]


def test_a_model_that_never_stops_is_stopped(ada, model):
    for _ in range(30):
        model.calls("whoami", {})
    assert "stopped" in say(ada, "Who am I?")["reply"]
    assert len(model.requests) < 20


def test_a_failing_endpoint_is_named_and_commands_still_work(ada, model):
    model.replies += [Response(status_code=401), Response("<html>")]
    assert "status 401" in refused(ada, "Hello?")
    assert "ENGRAM_CHAT_URL" in refused(ada, "Hello?")
    assert say(ada, "/whoami")["calls"][0]["result"]["user_id"] == ada.id


def test_a_token_revoked_while_the_model_thinks_makes_no_more_calls(ada, model, cypher):
    issued = ada.create_token(name="doomed")
    model.calls("whoami", {})
    revoke = "MATCH (token:Token {id: $id}) SET token.revoked_at = 1"
    model.meanwhile = lambda: cypher(revoke, id=issued["token_id"])
    assert refused(ada.with_token(issued["raw_key"]), "Who am I?").startswith("[unauthenticated]")


def test_a_sign_in_link_never_reaches_the_model(ada, model):
    history = [{"role": "user", "content": "Sign me in."}]
    model.calls("create_sign_in_link", {})
    model.says("Here it is.")
    reply = say(ada, messages=history, confirm=say(ada, messages=history)["confirmation"])
    assert reply["reply"] == "Here it is."
    assert reply["calls"][0]["result"]["path"].partition("=")[2] not in json.dumps(model.requests)
