"""A post's body as typed blocks, and those blocks as words to say."""
