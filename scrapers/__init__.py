"""Reads a file, a folder or an address as a board of threads."""
