"""Agents, their quotas and their projects."""
