"""Turns an utterance into sound."""
