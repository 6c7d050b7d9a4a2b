"""Hear a discussion board by topic."""
