"""Timings and scores, each beside its baseline."""
