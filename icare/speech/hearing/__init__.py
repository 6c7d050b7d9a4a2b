"""Turns her speech into words, offline."""
