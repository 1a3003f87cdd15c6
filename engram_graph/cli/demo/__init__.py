"""The walkthrough that `engram demo` plays."""
