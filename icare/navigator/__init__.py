"""Turns a command into a new place and words to say. Knows no terminal, voice or network."""
