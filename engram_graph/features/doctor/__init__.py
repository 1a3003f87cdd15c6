"""Checks that the graph is as the model promises."""
