codex mcp add engram --env ENGRAM_HOME=/path/to/store -- /path/to/.venv/bin/engram mcp
