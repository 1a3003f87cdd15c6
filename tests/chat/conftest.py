"""A chat client, and a scripted OpenAI-compatible server on loopback."""

import json

import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from engram_graph.features.chat.model import ChatModel
from tests.serving import listening


class ScriptedModel:
    """Gives its replies in order, and keeps what it was sent."""

    def __init__(self):
        self.replies = []
        self.requests = []
        self.keys = []
        self.meanwhile = lambda: None

    def says(self, text):
        self.replies.append({"role": "assistant", "content": text})

    def calls(self, tool, arguments):
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        call = {"id": "call_1", "type": "function", "function": {"name": tool, "arguments": text}}
        self.replies.append({"role": "assistant", "content": None, "tool_calls": [call]})

    async def answer(self, request):
        self.requests.append(await request.json())
        self.keys.append(request.headers.get("authorization"))
        self.meanwhile()
        reply = self.replies.pop(0) if self.replies else Response(status_code=500)
        if isinstance(reply, Response):
            return reply
        return JSONResponse({"choices": [{"index": 0, "message": reply}]})


@pytest.fixture
def model(service, monkeypatch):
    script = ScriptedModel()
    app = Starlette(routes=[Route("/v1/chat/completions", script.answer, methods=["POST"])])
    services = service.services
    with listening(app) as address:
        settings = type(services.settings)(
            home=services.settings.home,
            chat_url=f"{address}/v1",
            chat_model="scripted",
            chat_api_key="model-key",
        )
        monkeypatch.setattr(services, "settings", settings)
        monkeypatch.setitem(services._built, ChatModel, ChatModel(services))
        yield script
