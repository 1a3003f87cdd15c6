"""The fault campaign. Run it from the checkout with `python -m scripts.faults`."""
