"""The index of posts and segments, and ranking by words and by meaning."""
