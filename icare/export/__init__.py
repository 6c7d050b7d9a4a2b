"""Stored threads as plain text, or as one accessible page."""
