"""Articles: Markdown documents that are ingested in the background."""
