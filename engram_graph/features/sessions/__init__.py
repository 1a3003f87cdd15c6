"""Sessions and their working memory."""
