"""The key loop, with what it reads from and speaks through."""
