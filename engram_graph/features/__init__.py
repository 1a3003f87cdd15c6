"""The capabilities, each declaring its operations."""
