"""Graph memory for AI agents."""

import os

# Both libraries report to their makers unless this is set before they are imported.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

__version__ = "0.1.0"
