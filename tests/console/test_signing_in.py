from concurrent.futures import ThreadPoolExecutor

import pytest

from engram_graph.console.rendering import PAGES


def test_a_stranger_is_asked_to_sign_in_on_every_page(visit):
    stranger = visit()
    assert all("engram open" in stranger.page(name) for name in PAGES)
    assert stranger.http.post("/console/do/remember", data={"content": "x"}).status_code == 401


def test_a_link_signs_in_one_browser_however_many_race_for_it(ada, visit):
    path = ada.create_sign_in_link()["path"]
    visitors = [visit() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(lambda visitor: visitor.http.get(path).status_code, visitors))
    assert sorted(statuses) == [200, *[401] * 5]
    assert sum(visitor.signed_in for visitor in visitors) == 1


def test_links_and_sign_ins_expire(ada, visit, cypher):
    visitor, path = visit(ada), ada.create_sign_in_link()["path"]
    cypher("MATCH (s:SignIn)-->(:Token)-->({id: $id}) SET s.expires_at = 1", id=ada.id)
    assert "used or has expired" in visit().http.get(path).text
    assert not visitor.signed_in


def test_a_link_followed_from_another_site_asks_first(ada, visit):
    visitor, path = visit(), ada.create_sign_in_link()["path"]
    assert "Another page" in visitor.http.get(path, headers={"Sec-Fetch-Site": "same-site"}).text
    assert not visitor.signed_in
    visitor.http.post("/console/sign-in", data={"code": path.partition("=")[2]})
    assert visitor.signed_in


def test_a_token_signs_in_until_it_is_revoked(ada, visit):
    visitor, token = visit(), ada.create_token(name="laptop")
    form = {"token": f" {token['raw_key']}\n", "_back": "/console/inbox"}
    assert visitor.http.post("/console/sign-in", data=form).url.path == "/console/inbox"
    assert visitor.signed_in
    ada.revoke_token(token_id=token["token_id"])
    assert not visitor.signed_in


def test_an_agent_cannot_sign_in(ada, visit):
    agent = ada.add_agent("Scout")
    assert agent.refusal("create_sign_in_link").startswith("[forbidden]")
    assert visit().http.post("/console/sign-in", data={"token": agent.token}).status_code == 403


def test_the_cookie_is_no_token_and_is_worthless_after_signing_out(ada, visit, cypher):
    visitor = visit()
    reply = visitor.http.post("/console/sign-in", data={"token": ada.token}).history[0]
    cookie, *attributes = reply.headers["set-cookie"].split("; ")
    secret = cookie.partition("=")[2]
    assert {"HttpOnly", "SameSite=lax", "Path=/console"} <= set(attributes)
    assert secret not in str(cypher("MATCH (s:SignIn) RETURN properties(s) AS stored"))
    as_token = {"Authorization": f"Bearer {secret}", "Cookie": cookie}
    assert visit().http.get("/api/memories", headers=as_token).status_code == 401

    assert visit().http.get("/console/", headers={"Cookie": cookie}).status_code == 200
    visitor.post("sign-out", {})
    assert visit().http.get("/console/", headers={"Cookie": cookie}).status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Origin": "http://localhost:1"},
    ],
)
def test_a_form_from_another_port_or_site_is_refused(ada, visit, headers):
    assert visit(ada).post("do/remember", {"content": "x"}, headers=headers).status_code == 403
    login = visit().http.post("/console/sign-in", data={"token": ada.token}, headers=headers)
    assert login.status_code == 403
    assert ada.list_memories()["memories"] == []


def test_a_form_needs_the_key_of_its_own_browser(ada, visit):
    visitor = visit(ada)
    for key in ("", "é", visit(ada).key):
        assert visitor.post("do/remember", {"content": "x", "_key": key}).status_code == 403
    assert ada.list_memories()["memories"] == []


@pytest.mark.parametrize("back", ["//elsewhere.test/console/", "/console/\r\nX: 1", "/api/me"])
def test_a_form_only_leads_back_into_the_console(ada, visit, back):
    reply = visit(ada).post("do/remember", {"content": "x", "_back": back}, follow_redirects=False)
    assert reply.headers["location"] == "/console/?done=remember"
