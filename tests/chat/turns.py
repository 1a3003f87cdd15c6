"""Takes turns of chat over HTTP."""


def say(principal, message=None, **request):
    response = principal.rest.post("/v1/chat", json={"message": message, **request})
    assert response.status_code == 200, response.text
    return response.json()


def refused(principal, message=None, **request):
    response = principal.rest.post("/v1/chat", json={"message": message, **request})
    assert response.status_code != 200, response.text
    return "[{code}] {message}".format(**response.json()["error"])


def do(principal, command):
    """Give a command, confirm it, and return its result."""
    return say(principal, confirm=say(principal, command)["confirmation"])["calls"][0]["result"]
