"""Chat: the registry's tools in a conversation, with or without a model."""
