"""Rewrite mcp/clients/ from what `engram connect` prints.

Run it with the checkout's Python: `.venv/bin/python scripts/client_examples.py`.
"""

from pathlib import Path

from engram_graph.cli.client_setup import Launch, McpClient, setup_for

FOLDER = Path(__file__).resolve().parent.parent / "mcp/clients"


def examples() -> dict[str, str]:
    """Return each example's file name and text."""
    launch = Launch("/path/to/.venv/bin/engram", ["mcp"], {"ENGRAM_HOME": "/path/to/store"})
    texts = {client: setup_for(client, launch).text for client in McpClient}
    endings = {"{": "json", "#": "md"}
    return {f"{client}.{endings.get(text[0], 'sh')}": f"{text}\n" for client, text in texts.items()}


if __name__ == "__main__":
    for name, text in examples().items():
        (FOLDER / name).write_text(text)
