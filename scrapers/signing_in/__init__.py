"""Getting her secrets, and keeping them."""
