"""Sessions: what each did, what it leaves for the next, and its working memory."""
