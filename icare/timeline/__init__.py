"""Cuts a sequence of entries into stretches, and names how each develops."""
