"""Folders: memories that belong to the organisation, behind roles, classifications and approval."""
