"""Fits the shipped weights, scores a method, and tunes its thresholds."""
