"""Notices when a new note makes an earlier one untrue, and retires it or asks its owner."""
