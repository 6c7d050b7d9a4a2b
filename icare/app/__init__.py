"""Runs the navigator: keys or piped lines in, words out."""
