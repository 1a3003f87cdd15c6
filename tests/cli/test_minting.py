from engram_graph.cli.client import Client


def test_a_minted_token_has_the_limits_that_were_asked_for(served):
    client = Client(**served.credentials)
    for path in ("/help desk", "/wiki", "/payroll"):
        client.post("/api/folders", path=path)
    limits = ["--folder", "/help desk", "--folder", "wiki", "--role", "contributor"]
    token = served.output("token", "mint", "bot", *limits).strip()
    folders = Client(client.url, token).get("/api/folders")["folders"]
    assert [(f["path"], f["role"]) for f in folders] == [
        ("/help desk", "contributor"),
        ("/wiki", "contributor"),
    ]
