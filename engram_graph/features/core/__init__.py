"""What every feature stands on: declarations, calls, viewers and dispatch."""
