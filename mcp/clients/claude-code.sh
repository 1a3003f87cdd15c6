claude mcp add --scope user engram --env ENGRAM_HOME=/path/to/store -- /path/to/.venv/bin/engram mcp
